package gate

// Skips tells a replay which questions enforce would leave out too, and so are no gap in a shadow's answers.
func (f *approvalFacts) Skips(question string) bool {
	return question == "serves_goal" && !f.UserRequest
}
