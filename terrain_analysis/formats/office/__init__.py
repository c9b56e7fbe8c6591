"""Workbooks and word processors' documents."""
