package chat

import (
	"usher/engine/kind"
	"usher/engine/room"
)

// Option is a setting that only one kind has.
type Option[T any] struct {
	// Name is the option's name in JSON and YAML.
	Name    string
	Default T
	// Field finds the option in one layer's settings.
	Field func(*room.KindSettings) **T
}

// Of is the value in force.
func (o Option[T]) Of(setup *kind.Setup) room.Sourced[T] {
	return room.Pick(&setup.Layers, o.Default, func(k *room.KindSettings) *T { return *o.Field(k) })
}

// The options of shouldRespond.
var (
	FloorShadow = Option[bool]{"shadow", false, func(k *room.KindSettings) **bool { return &k.Shadow }}
	MaxChain    = Option[int]{"maxChain", 3, func(k *room.KindSettings) **int { return &k.MaxChain }}
)

// The options of routeModel.
var (
	SkipReply  = Option[string]{"reply", "OK.", func(k *room.KindSettings) **string { return &k.Reply }}
	MaxTokens  = Option[int]{"maxTokens", 256, func(k *room.KindSettings) **int { return &k.MaxTokens }}
	SmallModel = Option[string]{"smallModel", "", func(k *room.KindSettings) **string { return &k.SmallModel }}
)

// The options of notifyTriage.
var (
	Low                = Option[int]{"low", 4, func(k *room.KindSettings) **int { return &k.Low }}
	High               = Option[int]{"high", 12, func(k *room.KindSettings) **int { return &k.High }}
	BasePoints         = Option[int]{"basePoints", 2, func(k *room.KindSettings) **int { return &k.BasePoints }}
	MentionPoints      = Option[int]{"mentionPoints", 10, func(k *room.KindSettings) **int { return &k.MentionPoints }}
	QuestionPoints     = Option[int]{"questionPoints", 3, func(k *room.KindSettings) **int { return &k.QuestionPoints }}
	UrgentPoints       = Option[int]{"urgentPoints", 8, func(k *room.KindSettings) **int { return &k.UrgentPoints }}
	AnnouncementPoints = Option[int]{"announcementPoints", 8, func(k *room.KindSettings) **int { return &k.AnnouncementPoints }}
	UrgentWords        = Option[[]string]{"urgentWords", []string{
		"urgent", "urgently", "asap", "emergency", "critical", "immediately", "outage",
		"urgente", "dringend", "acil", "срочно", "عاجل", "紧急", "緊急", "至急", "긴급",
	}, func(k *room.KindSettings) **[]string { return &k.UrgentWords }}
)

// Replacement is the option of nlPolicy.
var Replacement = Option[string]{
	"replacement", "This message was withheld because it breaks the room's policy.",
	func(k *room.KindSettings) **string { return &k.Replacement },
}
