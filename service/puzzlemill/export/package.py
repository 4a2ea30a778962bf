"""An IMS content package: a zip with a manifest, reproducible byte for byte."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def add_member(archive: ZipFile, name: str, *parts: bytes | IO[bytes]) -> None:
    member = ZipInfo(name)  # Dated 1980 by default, which keeps the zip reproducible.
    member.compress_type = ZIP_STORED if name.endswith(".png") else ZIP_DEFLATED
    member.create_system, member.external_attr = 3, 0o100644 << 16
    with archive.open(member, "w") as file:
        for part in parts:
            if isinstance(part, bytes):
                file.write(part)
            else:
                part.seek(0)
                shutil.copyfileobj(part, file)


class Package:
    def __init__(self, archive: ZipFile, resources: IO[bytes]) -> None:
        self._archive, self._resources = archive, resources
        self._identity = hashlib.sha256()

    def add(self, name: str, *parts: bytes | IO[bytes]) -> None:
        add_member(self._archive, name, *parts)

    def declare(self, identifier: str, kind: str, names: Iterable[str]) -> None:
        """List a resource in the manifest. The first file is its main one."""
        main, *others = names
        files = "".join(f'<file href="{name}"/>' for name in (main, *others))
        resource = (
            f'<resource identifier="{identifier}" type="{kind}" href="{main}">{files}</resource>\n'
        )
        self._resources.write(resource.encode())
        self._identity.update(resource.encode())

    def add_manifest(self, schema: str, version: str) -> None:
        opening = (
            f'{XML_DECLARATION}<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" '
            f'identifier="puzzlemill-{self._identity.hexdigest()[:20]}"><metadata>'
            f"<schema>{schema}</schema><schemaversion>{version}</schemaversion></metadata>"
            "<organizations/><resources>\n"
        )
        self.add("imsmanifest.xml", opening.encode(), self._resources, b"</resources></manifest>\n")


@contextmanager
def packaged(file: BinaryIO, schema: str, version: str) -> Iterator[Package]:
    with ZipFile(file, "w") as archive, tempfile.TemporaryFile() as resources:
        package = Package(archive, resources)
        yield package
        package.add_manifest(schema, version)
