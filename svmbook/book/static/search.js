// Sphinx has no Japanese for its closing line, and would show nothing.
if (document.documentElement.lang === "ja") {
  Documentation.TRANSLATIONS["Search finished, found ${resultCount} page(s) matching the search query."] =
    "${resultCount} 件見つかりました。";
}

// Sphinx finds only pages that hold every word of a query, but a pasted error message also holds
// the reader's own names and numbers. So an entry of the error index is listed first whenever
// the query contains its heading, which is the part of the message that never changes.
{
  const words = (text) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
  const usual = Search._performSearch;
  Search._performSearch = (query, ...rest) => {
    const { alltitles, docnames, filenames } = Search._index;
    const pasted = words(query);
    const entries = Object.entries(alltitles).flatMap(([title, places]) =>
      places
        .filter(([page, id]) => id && docnames[page].endsWith("/errors"))
        .filter(() => title.split("…").every((part) => !part.trim() || pasted.includes(words(part))))
        .map(([page, id]) => [docnames[page], new Option(title).innerHTML, `#${id}`, null, 99, filenames[page]]),
    );
    const listed = ([page, , anchor]) => entries.some((e) => e[0] === page && e[2] === anchor);
    return [...usual(query, ...rest).filter((result) => !listed(result)), ...entries];
  };
}
