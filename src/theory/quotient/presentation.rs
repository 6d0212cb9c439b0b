//! A quotient written as generators and relations.

use super::induction::Word;
use super::monoid::{Element, Monoid};

/// Names elements by words such as `ab2`, which is a times b squared.
pub(crate) struct Presentation<'a> {
    monoid: &'a Monoid,
    /// The levels that are not words in lower ones, each with its letter.
    letters: Vec<(usize, char)>,
}

impl<'a> Presentation<'a> {
    pub fn of(monoid: &'a Monoid) -> Self {
        let is_new = |&level: &usize| monoid.words[monoid.generators[level] as usize][level] == 1;
        let levels = (0..monoid.generators.len()).filter(is_new);
        Self { monoid, letters: levels.zip(('a'..='z').chain('A'..='Z')).collect() }
    }

    pub fn generators(&self) -> Vec<String> {
        self.letters.iter().map(|(_, letter)| letter.to_string()).collect()
    }

    pub fn name(&self, x: Element) -> String {
        self.spell(&self.monoid.words[x as usize])
    }

    /// Such as `b3=b`. Applied left to right in any order, they turn any word into a name.
    pub fn relations(&self) -> Vec<String> {
        let words = &self.monoid.words;
        let name_of = |word: &Word| &words[self.monoid.element_of(word) as usize];
        let mut relations = Vec::new();
        for word in words {
            // Only the highest letter is added, so that each longer word comes up once.
            let highest = word.iter().rposition(|&count| count > 0).unwrap_or(0);
            for &(level, _) in self.letters.iter().filter(|&&(level, _)| level >= highest) {
                let mut longer = *word;
                longer[level] += 1;
                let is_name_without = |lower: usize| {
                    let mut shorter = longer;
                    shorter[lower] -= 1;
                    *name_of(&shorter) == shorter
                };
                let mut held = (0..=level).filter(|&lower| longer[lower] > 0);
                if *name_of(&longer) != longer && held.all(is_name_without) {
                    relations.push(longer);
                }
            }
        }
        relations.sort_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
        let spell = |word| format!("{}={}", self.spell(word), self.spell(name_of(word)));
        relations.iter().map(spell).collect()
    }

    fn spell(&self, word: &Word) -> String {
        let power = |&(level, letter): &(usize, char)| match word[level] {
            0 => String::new(),
            1 => letter.to_string(),
            count => format!("{letter}{count}"),
        };
        let spelt: String = self.letters.iter().map(power).collect();
        if spelt.is_empty() { "1".to_owned() } else { spelt }
    }
}
