package words

import (
	"regexp"
	"strings"
	"sync"
)

// questionMarks are those of Latin, full-width, Arabic, Greek, Armenian and Ethiopic text, and the emoji.
const questionMarks = "?¿？؟\u037e՞፧‽⁇⁈⁉❓❔"

var questionOpening = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\W*(?:@\S+\s+)*(?:(?:who|when|where|why|how|which)\b|what(?:'|’|s\b|\s+[^a\s]|\s+a\w\w)|any(?:one|body)\s+know|` +
		`(?:can|could|would|will|should|shall|do|does|did|is|are|has|have)\s+(?:i|you|we|they|there|anyone|anybody|someone|somebody)\b|(?:is|does)\s+(?:it|this|that)\b)`)
})

// IsQuestion reports whether text has a question mark, or is worded as a question in English, Chinese or Japanese.
func IsQuestion(text string) bool {
	for field := range outsideLinks(text) {
		if strings.ContainsAny(field, questionMarks) {
			return true
		}
	}
	text = strings.TrimRight(text, "。 \r\n")
	const openingBytes = 256
	return strings.HasSuffix(text, "吗") || strings.HasSuffix(text, "嗎") || strings.HasSuffix(text, "すか") ||
		questionOpening().MatchString(strings.ToLower(text[:min(len(text), openingBytes)]))
}
