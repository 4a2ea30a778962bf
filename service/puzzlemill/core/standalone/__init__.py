"""What the programs in every judge's package share.

Code in a folder named `standalone` runs on judges that have no Puzzlemill. So it keeps to Python
3.9, and imports only the standard library and, as `from MODULE import NAME`, other such code.
`export/judges/linking.py` copies it into programs of one file each.
"""
