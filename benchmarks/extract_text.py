"""Only get the text of a folder's files, with the libraries that ingest uses, and print its length."""

import sys
from pathlib import Path


def text_of(file: Path) -> str:
    if file.suffix == ".pdf":
        import pypdfium2

        return "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(file))
    if file.suffix == ".docx":
        import docx

        return "".join(paragraph.text for paragraph in docx.Document(str(file)).paragraphs)
    if file.suffix == ".html":
        import lxml.html

        return lxml.html.fromstring(file.read_bytes()).text_content()
    sys.exit(f"{file}: the benchmark takes PDF, DOCX and HTML files.")


if __name__ == "__main__":
    print(sum(len(text_of(file)) for file in Path(sys.argv[1]).iterdir()))
