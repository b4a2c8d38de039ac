"""Compresses short texts, with a dictionary of the site's own common phrases.

A packed text is still text, so that scripts and JSON can pass it along. No typed one starts like it.
"""

import threading
from binascii import a2b_base64, b2a_base64
from collections import Counter
from collections.abc import Iterable, Mapping

import zstandard

from .. import keys, store
from ..store.manager import digest

MARK = "\x00"
NAME_LENGTH = 6
DICTIONARY_SIZE = 30_000
PHRASE_LENGTHS = (8, 4, 2, 1)  # in words
WORDS_OF_A_TEXT = 100
# The dictionary outlives any erasure, so it has only what this many members have all written.
MIN_AUTHORS = 10
LEVEL = 9


def make_dictionary(texts_by_author: Mapping[str, Iterable[str]]) -> str:
    """Stores it, and gives its name."""
    authors: Counter[str] = Counter()
    for texts in texts_by_author.values():
        authors.update(
            {
                " ".join(words[start : start + length])
                for words in (text.split()[:WORDS_OF_A_TEXT] for text in texts)
                for length in PHRASE_LENGTHS
                for start in range(len(words) - length + 1)
            }
        )
    common = [phrase for phrase, count in authors.items() if count >= MIN_AUTHORS and phrase[3:]]
    content = " "
    # What saves most goes last, where it is cheapest to refer to.
    for phrase in sorted(common, key=lambda each: (-authors[each] * len(each), each)):
        if len(content) < DICTIONARY_SIZE and phrase not in content:
            content = f"{phrase} {content}"
    name = digest(content)[:NAME_LENGTH]
    store.client().set(keys.text_dictionary(name), content)
    return name


class Codec:
    def __init__(self, content: str) -> None:
        dictionary = zstandard.ZstdCompressionDict(content.encode(), zstandard.DICT_TYPE_RAWCONTENT)
        bare = zstandard.FORMAT_ZSTD1_MAGICLESS
        parameters = zstandard.ZstdCompressionParameters.from_level(
            LEVEL, format=bare, write_content_size=False
        )
        self.compressor = zstandard.ZstdCompressor(
            dict_data=dictionary, compression_params=parameters
        )
        self.decompressor = zstandard.ZstdDecompressor(dictionary, format=bare)


class _PerThread(threading.local):
    """A codec can't be shared between threads. A name always stands for the same dictionary."""

    def __init__(self) -> None:
        self.codecs: dict[str, Codec] = {}


_thread = _PerThread()


def _codec(name: str) -> Codec | None:
    if name not in _thread.codecs and (content := store.client().get(keys.text_dictionary(name))):
        _thread.codecs[name] = Codec(content)
    return _thread.codecs.get(name)


def packed(text: str, dictionary: str) -> str:
    """As it was, unless that makes it smaller."""
    if text.startswith(MARK) or not (codec := _codec(dictionary)):
        return text
    content = codec.compressor.compress(plain := text.encode())
    result = MARK + dictionary + b2a_base64(content, newline=False).decode()
    return result if len(result) < len(plain) else text


def unpacked(text: str) -> str:
    if not (text.startswith(MARK) and (codec := _codec(text[1 : 1 + NAME_LENGTH]))):
        return text
    return (
        codec.decompressor.decompressobj().decompress(a2b_base64(text[1 + NAME_LENGTH :])).decode()
    )
