"""The use cases, each written once, in a file for each noun.

The command line, Python and HTTP parse a request, call a use case here, and present its result.

- A use case that needs the database takes a `Store` first, and then the name of a bank. It never
  falls back on the bank in the settings. Where the name may be None, that means any bank.
- It returns a dataclass, which `core.results.as_json` turns into its one JSON form.
- Long work is a generator, which yields its progress and returns its result. See `steps`.
- Warnings are values in the result. Errors carry their field, and leave options to be spelt.
"""
