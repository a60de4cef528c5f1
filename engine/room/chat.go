package room

// Chat is what a room says about its conversation.
type Chat struct{}

// ChatOptions are the options of the kinds that decide about messages.
type ChatOptions struct{}

func (c *Chat) normaliseChat() error { return nil }

// CheckChatOptions validates the options that are set.
func (o ChatOptions) CheckChatOptions() error { return nil }
