// The scripts' sentences in the page's language. A page in need of one loads `catalog` first.
const language = document.documentElement.lang;
const catalog = globalThis.catalog ?? {};

export const number = (value) => value.toLocaleString(language);
const fill = (sentence, values) => sentence.replace(/%\((\w+)\)s/g, (_, name) => values[name]);

export const gettext = (sentence, values) => fill(catalog[sentence] ?? sentence, values);

export function ngettext(singular, plural, count) {
  const translated = catalog[singular]?.[new Intl.PluralRules(language).select(count)];
  return fill(translated ?? (count === 1 ? singular : plural), { num: number(count) });
}
