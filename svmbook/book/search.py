"""Japanese search. Japanese has no spaces, so both index and query are cut into letter pairs."""

import re

from sphinx.search.en import SearchEnglish

KANA_AND_KANJI = r"\u3005\u3041-\u30fa\u30fc\u3400-\u9fff"


class PairSearch(SearchEnglish):
    lang = "ja"
    js_splitter_code = rf"""
        var splitQuery = (query) =>
          (query.normalize("NFKC").match(/[{KANA_AND_KANJI}]+|\w+/g) ?? []).flatMap((run) =>
            /^\w/.test(run) || run.length < 2
              ? [run]
              : [...run.slice(1)].map((letter, i) => run[i] + letter));
    """

    def split(self, input: str) -> list[str]:
        words = re.findall(r"\w+", input, re.ASCII)
        for run in re.findall(f"[{KANA_AND_KANJI}]+", input):
            words += [run[i : i + size] for size in (1, 2) for i in range(len(run))]
        return words

    def word_filter(self, word: str) -> bool:
        return bool(word) and word not in self.stopwords
