"""The browser workbench: a guard, routes that call the library, and the pages under static/."""
