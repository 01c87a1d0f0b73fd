// The site may be served under a path, such as /chess. The rest of the client writes its paths as if it were not.

const ROOT = new URL("../../../", import.meta.url);

/** Such as "/chess", or empty. */
export const PREFIX = ROOT.pathname.slice(0, -1);

/** The site's address, with no slash at the end. */
export const SITE = ROOT.origin + PREFIX;

/**
 * @param {string} url a path from the site's root; anything else is left as it is
 * @returns {string}
 */
export function withPrefix(url) {
  return url.startsWith("/") ? PREFIX + url : url;
}

/**
 * @param {{pathname: string}} [url] by default, the page that is open
 * @returns {string} its path from the site's root
 */
export function pagePath({ pathname } = location) {
  return `${pathname}/`.startsWith(`${PREFIX}/`) ? pathname.slice(PREFIX.length) || "/" : pathname;
}
