"""A web page, under Pyodide. Its JavaScript is in `page/`, and reaches Python as the module `pvz_page`."""
