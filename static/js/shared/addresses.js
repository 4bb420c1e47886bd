// Wayside may be served under a path, so no script writes an address from the host's root.
export const HOME = new URL(import.meta.url).pathname.replace(/static\/(\w+\/)?js\/shared\/addresses\.js$/, "");

/** What a table's address knows it by: the session's id, or the public link's token. */
export const tableOf = (url) => url.slice(HOME.length).split("/")[1];
