"""The same screens in a browser.

`http` answers requests, `visitors` runs an app for each browser, and `html` draws its screens.
"""
