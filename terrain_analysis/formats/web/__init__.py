"""Web pages, and tables in HTML, BBCode or wiki markup."""
