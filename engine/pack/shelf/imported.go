package shelf

// Holding returns the shelf as it would be with exactly these saved versions, for an import to try rooms against.
func (s *Shelf) Holding(rows []Saved) *Shelf {
	return (&Shelf{kinds: s.kinds, builtIn: s.builtIn}).holding(rows)
}
