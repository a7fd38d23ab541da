"""Pictures as links that open from anywhere, for a chat, which does not know the tracker's folder."""

from urllib.parse import unquote

from weakspot.home.places import Subject
from weakspot.trackers.bounds import lies_in
from weakspot.trackers.markup import with_pictures_as
from weakspot.trackers.sources import as_on_disk


def with_links(subject: Subject, text: str) -> str:
    """A picture that is not in the tracker's folder is left as it is."""

    def link(description: str, path: str) -> str:
        folder = subject.file.parent
        file = as_on_disk(folder, unquote(path))
        if "://" in path or "\0" in str(file) or not lies_in(folder, file):
            return f"![{description}]({path})"
        return f"[{description or 'Picture'}]({file.as_uri()})"

    return with_pictures_as(text, link)
