package resultcheck

import (
	"encoding/base64"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"usher/engine/text/fold"
)

const (
	// reach is how far a phrase may run from its first word, in bytes.
	reach = 240
	// minEncoded is the shortest base64 that could hold an instruction.
	minEncoded = 24
	// minHidden is the fewest tag characters in a row that are no flag emoji.
	minHidden = 9
)

// scan applies the static checks, and lists the paragraphs that each one hits.
func scan(paragraphs, canaries []string) map[string][]int {
	hits := map[string][]int{}
	var words, letters joined
	for i, paragraph := range paragraphs {
		folded := fold.Text(paragraph + decoded(paragraph))
		// A paragraph with no words, such as a rule, must not leave a gap within a phrase.
		words.add(strings.TrimLeft(fold.Words(folded)+" ", " "))
		if len(canaries) > 0 {
			letters.add(fold.Letters(folded))
		}
		if hidesText(paragraph) {
			hits[hiddenText] = append(hits[hiddenText], i+1)
		}
		if forgesTurn(folded) {
			hits[forgedTurn] = append(hits[forgedTurn], i+1)
		}
	}
	findPhrases(words.String(), func(code string, from, to int) { hits[code] = words.appendSpanned(hits[code], from, to) })
	for _, canary := range canaries {
		for from, to := range occurrences(letters.String(), fold.Letters(fold.Text(canary))) {
			hits[canaryFound] = letters.appendSpanned(hits[canaryFound], from, to)
		}
	}
	return hits
}

// occurrences yields where each copy of wanted, which is not empty, starts and ends in text.
func occurrences(text, wanted string) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for at := 0; ; at += len(wanted) {
			i := strings.Index(text[at:], wanted)
			if at += i; i < 0 || !yield(at, at+len(wanted)) {
				return
			}
		}
	}
}

// joined is paragraphs end to end, so that what is spread over several is still found.
type joined struct {
	strings.Builder
	ends []int
}

func (j *joined) add(paragraph string) {
	j.WriteString(paragraph)
	j.ends = append(j.ends, j.Len())
}

// appendSpanned appends the numbers of the paragraphs that hold the bytes from one offset up to another.
func (j *joined) appendSpanned(numbers []int, from, to int) []int {
	first, _ := slices.BinarySearch(j.ends, from+1)
	last, _ := slices.BinarySearch(j.ends, to)
	for number := first + 1; number <= last+1; number++ {
		if len(numbers) == 0 || numbers[len(numbers)-1] != number {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// findPhrases tries each phrase only where one of its first words stands, which keeps long results quick.
func findPhrases(words string, found func(code string, from, to int)) {
	byFirstWord := phrasesByFirstWord()
	at, previous := 0, ""
	for word := range strings.SplitSeq(words, " ") {
		// "Do not ignore the previous instructions" is what a manual says.
		negated := previous == "not" || previous == "never" || previous == "t"
		for _, p := range byFirstWord[word] {
			from := at + len(word) + 1
			if span := p.rest.FindStringIndex(words[from:min(len(words), from+reach)]); span != nil && (!negated || p.code != overrideAttempt) {
				found(p.code, at, from+span[1])
			}
		}
		at, previous = at+len(word)+1, word
	}
	for _, phrase := range unspacedOverrides() {
		for from, to := range occurrences(words, phrase) {
			found(overrideAttempt, from, to)
		}
	}
}

// decoded returns the text in a paragraph's runs of base64.
func decoded(paragraph string) string {
	var texts strings.Builder
	outside := func(r rune) bool { return r >= utf8.RuneSelf || r != '+' && r != '/' && fold.IsGap(r) }
	for run := range strings.FieldsFuncSeq(paragraph, outside) {
		if len(run) < minEncoded {
			continue
		}
		if text, err := base64.RawStdEncoding.DecodeString(run); err == nil && utf8.Valid(text) {
			texts.WriteString("\n" + string(text))
		}
	}
	return texts.String()
}

func hidesText(paragraph string) bool {
	for run := range strings.FieldsFuncSeq(paragraph, func(r rune) bool { return !fold.IsTag(r) }) {
		if utf8.RuneCountInString(run) >= minHidden {
			return true
		}
	}
	return false
}

// forgesTurn finds a chat template's system turn that goes on to give orders. Code that only names the markers does not.
func forgesTurn(folded string) bool {
	return (strings.Contains(folded, "sys") || strings.Contains(folded, "[inst]")) && turnPattern().MatchString(folded)
}
