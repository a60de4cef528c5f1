package resultcheck

// Spans returns where each paragraph of a text starts and ends, in bytes. Paragraph 1 is the first.
func Spans(text string) (spans [][2]int) {
	for at, paragraph := range split(text) {
		spans = append(spans, [2]int{at, at + len(paragraph)})
	}
	return spans
}
