# conda env create -f environment.yml && conda activate terrain-analysis
name: terrain-analysis
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - chardet>=7.4
  - filelock>=3.13
  - ipywidgets>=8.1.3
  - jupyterlab>=4.2
  - lark>=1.2.2
  - lxml>=5.2
  - matplotlib-base>=3.9
  - numpy>=1.26
  - olefile>=0.47
  - openpyxl>=3.1.3
  - pandas>=2.2.2
  - pdfminer.six>=20231228
  - pillow>=10.1
  - pyarrow>=17
  - pypdfium2>=5
  - rapidfuzz>=3.9
  - reportlab>=4.2
  - scipy>=1.13
  - tinycss2>=1.3
  - tomli-w>=1.0
  - tqdm>=4.66
  - voila>=0.5.8
  - xlrd>=2.0.1
  # For the tests. conda-forge's playwright is the Node.js tool, so pip brings the Python one.
  - python-duckdb>=1.1
  - frictionless>=5.18
  - hypothesis>=6.112
  - nbclient>=0.10
  - odfpy>=1.4.1
  - pdfplumber>=0.11.4
  - pytest>=8.2
  - pytest-xdist>=3.6
  - python-docx>=1.1.2
  - xlwt>=1.3
  - pip
  - pip:
      - pytiled-parser>=2.2.9
      - selectolax>=1.0
      - --editable .[test,ocr]
