// Finds words in a book's text, forgiving case, accents, endings and slips. site-search.js shows what it finds.

// In scripts that have no spaces, each sign is a word.
const UNSPACED_SIGN = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}]";
const WORD_PATTERN = new RegExp(`${UNSPACED_SIGN}|(?:(?!${UNSPACED_SIGN})[\\p{L}\\p{N}\\p{M}\\xad])+`, "gu");
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" };
// Accents, Hebrew's points, Arabic's vowels and the soft hyphen.
const UNTYPED_MARKS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\xad]/g;
// What a title may start with and still be the title that was typed: "Chapter 3: The Chase".
const TITLE_FILLER = /^(\d+|chapter|part|the|an?)$/;
// How well a word of the book fits a typed one.
const FIT = { same: 1, stem: 0.9, slip: 0.8, start: 0.4, inside: 0.2 };
const MOST_TYPED_WORDS = 12, MOST_FOUND = 30;

/** Return a word in lower case and without its accents. */
function foldWord(word) {
  if (/^\w*$/.test(word)) return word.toLowerCase();
  return word.normalize("NFKD").toLowerCase().replace(UNTYPED_MARKS, "")
    .replace(/[ßæœøłđı]/g, (letter) => PLAIN_LETTERS[letter]);
}

function foldedWords(text) {
  return (text.match(WORD_PATTERN) ?? []).map(foldWord);
}

/** Return a word without its ending; and in English, spelled alike on both sides of the Atlantic. */
function stemOf(word) {
  if (!document.documentElement.lang.startsWith("en")) {
    return word.replace(/(?<=...)(ами|ями|ach|ami|ов|ow|[аеиоуыэюяaeiouy]*[snмхm]?)$/, "");
  }
  return word
    .replace(/(?<=..)ie[sd]$/, "y").replace(/(?<=..[^s])s$/, "").replace(/(?<=...)(ing|ed)$/, "")
    .replace(/(?<=...)our/, "or").replace(/(?<=..[iy])z/, "s").replace(/(?<=..[bt])re$/, "er")
    .replace(/ence$/, "ense").replace(/(?<=...)e$/, "").replace(/(?<=..)(\D)\1$/, "$1")
    .replace(/(?<=[lr]|ie|ea|oo|oa|kni)v$/, "f");
}

/** Say whether so many letters added, dropped, changed or swapped make one word of the other. */
function differBy(slips, one, other) {
  if (Math.abs(one.length - other.length) > slips) return false;
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  if (same === one.length && same === other.length) return true;
  if (!slips) return false;
  const restFits = (inOne, inOther) => differBy(slips - 1, one.slice(same + inOne), other.slice(same + inOther));
  const isSwap = one[same] === other[same + 1] && one[same + 1] === other[same];
  return restFits(1, 1) || restFits(1, 0) || restFits(0, 1) || (isSwap && restFits(2, 2));
}

/** Return what a title and a query have in common if they are the same: "Hit Points" and "hitpoint". */
function titleKey(text) {
  const words = foldedWords(text);
  while (words.length > 1 && TITLE_FILLER.test(words[0])) words.shift();
  return stemOf(words.join(""));
}

class Finder {
  /** `pages` is as documents/book/site/search.py writes it. */
  constructor(pages) {
    this.vocabulary = new Map();  // for each word, its stem and the passages that have it
    for (const [url, chapter, sections] of pages) {
      sections.forEach(([id, title, ...rest], index) => {
        const passages = [{ id, text: title, isTitle: true }];
        if (index === 0 && chapter !== title) passages.push({ id, text: chapter });
        for (let at = 0; at < rest.length; at += 2) passages.push({ id: rest[at], text: rest[at + 1] });
        const section = { url, chapter, title, passages, opensPage: index === 0 };
        for (const passage of passages) this.add(Object.assign(passage, { section }));
      });
    }
  }

  add(passage) {
    for (const word of new Set(foldedWords(passage.text))) {
      if (!this.vocabulary.has(word)) this.vocabulary.set(word, { stem: stemOf(word), passages: [] });
      this.vocabulary.get(word).passages.push(passage);
    }
  }

  /** Return the best sections for a query, each with its best passage, and the book's words to mark in them. */
  find(query) {
    const typed = [...new Set(foldedWords(query))].slice(0, MOST_TYPED_WORDS);
    const meanings = typed.map((word, index) => this.meaningsOf(word, typed[index - 1], typed[index + 1]));
    const ranked = [...fitsBySection(meanings)]
      .map(([section, fits]) => rankSection(section, fits, query))
      .sort((a, b) => b.wordsFound - a.wordsFound || b.titleRank - a.titleRank || b.score - a.score);
    return {
      found: ranked.filter(({ wordsFound }) => wordsFound === ranked[0].wordsFound).slice(0, MOST_FOUND),
      words: new Set(meanings.flat().flatMap(({ words }) => words)),
    };
  }

  /** Return what a typed word may mean: each some words of the book, how well they fit, and their passages. */
  meaningsOf(typed, before, after) {
    const meanings = this.asTwoWords(typed), stem = stemOf(typed), isNumber = /^\d+$/.test(typed);
    // With its neighbour it may be one word of the book, as "re roll" is "reroll".
    const joinedStems = [before && stemOf(before + typed), after && stemOf(typed + after)];
    for (const [word, known] of this.vocabulary) {
      let fit = 0;
      if (word === typed) fit = FIT.same;
      else if (isNumber) continue;
      else if (known.stem === stem || joinedStems.includes(known.stem)) fit = FIT.stem;
      else if (typed.length > 1 && word.startsWith(typed)) fit = FIT.start;
      else if (typed.length > 4 && word.includes(typed)) fit = FIT.inside;
      if (fit) meanings.push({ words: [word], fit, passages: known.passages });
    }
    return meanings.length ? meanings : this.asSlip(typed);
  }

  /** Return the meanings of a word that the book writes as two, as "hitpoints" is "hit points". */
  asTwoWords(typed) {
    const meanings = [];
    for (let cut = 2; cut < typed.length - 1; cut++) {
      const first = typed.slice(0, cut), stem = stemOf(typed.slice(cut));
      for (const passage of this.vocabulary.get(first)?.passages ?? []) {
        const words = foldedWords(passage.text);
        const second = words.find((word, index) => words[index - 1] === first && stemOf(word) === stem);
        if (second) meanings.push({ words: [first, second], fit: FIT.same, passages: [passage] });
      }
    }
    return meanings;
  }

  /** Return the meanings of a mistyped word. One slip is forgiven from four letters, and two from seven. */
  asSlip(typed) {
    const entries = [...this.vocabulary];
    const mostSlips = /\d/.test(typed) ? 0 : Math.min(2, Math.floor((typed.length - 1) / 3));
    for (let slips = 1; slips <= mostSlips; slips++) {
      const stems = new Set(entries.filter(([word]) => differBy(slips, typed, word)).map(([, { stem }]) => stem));
      if (!stems.size) continue;
      return entries.filter(([, { stem }]) => stems.has(stem))
        .map(([word, { passages }]) => ({ words: [word], fit: FIT.slip, passages }));
    }
    return [];
  }
}

/** Return, by section and then by passage, how well it fits each typed word. A rare word counts for more. */
function fitsBySection(meaningsByWord) {
  const sections = new Map();
  meaningsByWord.forEach((meanings, index) => {
    const rarity = 1 / Math.log(3 + meanings.reduce((count, { passages }) => count + passages.length, 0));
    for (const { fit, passages } of meanings) {
      for (const passage of passages) {
        if (!sections.has(passage.section)) sections.set(passage.section, new Map());
        const fitsByPassage = sections.get(passage.section);
        const fits = fitsByPassage.get(passage) ?? meaningsByWord.map(() => 0);
        fits[index] = Math.max(fits[index], fit * rarity);
        fitsByPassage.set(passage, fits);
      }
    }
  });
  return sections;
}

/** Score a section. Its `best` passage is where its link leads, and `shown` is the one to quote. */
function rankSection(section, fitsByPassage, query) {
  const phrase = query.trim().toLowerCase(), allFits = [...fitsByPassage.values()];
  const scored = [...fitsByPassage].map(([passage, fits]) => {
    let score = fits.reduce((sum, fit) => sum + fit);
    if (fits.length > 1 && passage.text.toLowerCase().includes(phrase)) score *= 2;
    if (passage.isTitle) score *= 2 + 2 * Math.min(1, phrase.length / passage.text.length);
    return { passage, score };
  }).sort((a, b) => b.score - a.score);
  const titles = section.opensPage ? [section.title, section.chapter] : [section.title];
  const isNamed = titles.map(titleKey).includes(titleKey(query));
  return {
    section,
    best: isNamed ? section.passages[0] : scored[0].passage,
    shown: scored.find(({ passage }) => !passage.isTitle)?.passage ?? section.passages[1],
    wordsFound: allFits[0].filter((_, index) => allFits.some((fits) => fits[index])).length,
    titleRank: Number(isNamed) + Number(isNamed && section.opensPage),  // a chapter, then an entry, then the rest
    score: scored[0].score * (1 + Math.log(scored.length) / 5),
  };
}
