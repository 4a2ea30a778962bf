from docs import gallery


def test_pictures_galleries_and_parameter_tables_are_up_to_date():
    files = gallery.generated()
    stale = [
        path.name
        for path, content in files.items()
        if not path.exists() or path.read_text("utf-8") != content
    ]
    assert not stale, "Run: python docs/gallery.py"
    pages = "".join(files[gallery.DOCS / page] for page in gallery.PAGES.values())
    tables = [f"{kind} parameters" for kind in gallery.PAGES]
    assert all(f"<!-- generated: {name} -->" in pages for name in [*gallery.GALLERIES, *tables])
