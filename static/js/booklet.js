// Page numbers for the printed contents. No browser has CSS for them (target-counter), so the book
// is laid out for a moment in columns the size of its pages, which break in the same places.
// They do so only in the same fonts, so the button that prints waits for those.
function numberContents() {
  const books = [...document.querySelectorAll(".book")]; // a volume has several
  const { media } = [...document.styleSheets].find((sheet) => sheet.media.mediaText === "print");
  const links = [...document.querySelectorAll(".book .contents a")];
  const { scrollX, scrollY } = window;
  media.mediaText = "all";
  for (const book of books) book.classList.add("paged");
  for (const link of links) link.dataset.page = 0; // a number takes room on its line
  const lengths = books.map((book) => Math.round(book.scrollWidth / book.getBoundingClientRect().width));
  const pages = links.map((link) => {
    const target = document.querySelector(link.hash);
    const book = target.closest(".book") ?? target.querySelector(".book");
    const before = lengths.slice(0, books.indexOf(book)).reduce((sum, length) => sum + length, 0);
    const first = book.getBoundingClientRect();
    const { left, right } = book.contains(target) ? target.getClientRects()[0] : first;
    return before + 1 + Math.round(Math.abs(left + right - first.left - first.right) / 2 / first.width);
  });
  for (const [index, link] of links.entries()) link.dataset.page = pages[index];
  for (const book of books) book.classList.remove("paged");
  media.mediaText = "print";
  scrollTo(scrollX, scrollY);
}

// Only where the pages themselves get numbers.
if ("CSSMarginRule" in window) addEventListener("beforeprint", numberContents);
