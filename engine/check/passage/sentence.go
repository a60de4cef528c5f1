package passage

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"usher/engine/text/fold"
)

// Statements splits prose into its sentences and list items, as written. It leaves out
// what asserts nothing by itself: code blocks, headings and questions.
func Statements(text string) []string {
	var statements []string
	for _, block := range blocks(text) {
		for _, sentence := range sentences(block) {
			sentence = strings.TrimSpace(sentence)
			asks := strings.HasSuffix(sentence, "?") || strings.HasSuffix(sentence, "？")
			if !asks && strings.ContainsFunc(sentence, isWordy) {
				statements = append(statements, sentence)
			}
		}
	}
	return statements
}

func isWordy(r rune) bool { return !fold.IsGap(r) }

// blocks gives each line outside code, less its bullet. A line that carries on a sentence joins the one before.
func blocks(text string) []string {
	var all [][]string
	open, inCode := false, false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		marker, rest, _ := strings.Cut(line, " ")
		first, _ := utf8.DecodeRuneInString(line)
		fence := strings.HasPrefix(line, "```") && strings.Count(line, "```") == 1
		inCode = inCode != fence
		switch {
		case fence, inCode, strings.Trim(marker, "#") == "":
			open = false
			continue
		case isBullet(marker):
			all = append(all, []string{rest})
		case open && unicode.IsLower(first):
			all[len(all)-1] = append(all[len(all)-1], line)
		default:
			all = append(all, []string{line})
		}
		open = !strings.ContainsAny(line[len(line)-1:], ".!?")
	}
	joined := make([]string, len(all))
	for i, lines := range all {
		joined[i] = strings.Join(lines, " ")
	}
	return joined
}

func isBullet(marker string) bool {
	const longestNumbered = len("99.")
	rest := strings.TrimLeft(marker, "0123456789")
	return slices.Contains([]string{"-", "*", "+", "•", ">"}, marker) || rest != marker && len(marker) <= longestNumbered && (rest == "." || rest == ")")
}

// sentences cuts text after each sentence. Together they are the whole text.
func sentences(text string) []string {
	var all []string
	start := 0
	for at, r := range text {
		end := at + utf8.RuneLen(r)
		switch r {
		case '\n', '。', '！', '？':
		case '.', '!', '?':
			end = len(text) - len(strings.TrimLeft(text[end:], `"')”’*`))
			if !endsSentence(text[min(start, at):at], r, text[end:]) {
				continue
			}
		default:
			continue
		}
		all, start = append(all, text[start:end]), end
	}
	return append(all, text[start:])
}

func endsSentence(before string, mark rune, after string) bool {
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, " "))
	if !strings.HasPrefix(after, " ") || mark == '.' && unicode.IsLower(next) {
		return false
	}
	word := before[strings.LastIndexAny(before, " (")+1:]
	initial := len(word) == 1 && unicode.IsUpper(rune(word[0]))
	abbreviations := []string{"mr", "mrs", "ms", "dr", "prof", "st", "vs", "fig", "approx", "e.g", "i.e", "u.s", "u.k"}
	return mark != '.' || !initial && !slices.Contains(abbreviations, strings.ToLower(word))
}

// Closest returns the sentences of text that share most words with about, or all of text if none stands out.
func Closest(text, about string) string {
	const short = 400
	wanted, all := keywords(about), sentences(text)
	best, most := 0, 0
	for i, sentence := range all {
		shared := 0
		for word := range keywords(sentence) {
			if wanted[word] {
				shared++
			}
		}
		if shared > most {
			best, most = i, shared
		}
	}
	if len(text) > short && most > 0 && 2*most >= len(wanted) {
		text = strings.Join(all[max(best-1, 0):min(best+2, len(all))], "")
	}
	return strings.TrimSpace(text)
}

func keywords(text string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), fold.IsGap) {
		if len(word) > len("the") || strings.ContainsFunc(word, unicode.IsDigit) {
			words[word] = true
		}
	}
	return words
}
