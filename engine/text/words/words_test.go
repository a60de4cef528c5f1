package words_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"usher/engine/text/words"
)

func known(folded string) bool {
	return slices.Contains([]string{"helper", "助手", "봇", "помощник", "ops.bot"}, folded)
}

func TestMentionsAreFoundInAnyScriptAndAddressesAreNot(t *testing.T) {
	for text, want := range map[string]string{
		"@helper, hi":                       "helper",
		"ask (@Helper) or @ana-1.":          "Helper ana-1",
		"@helper @HELPER @helper's":         "helper",
		"@helpers and @helper2":             "helpers helper2",
		"done.@helper...go":                 "helper",
		"@helper❤️":                         "helper",
		"ping @ops.bot.":                    "ops.bot",
		"Привет, @ПОМОЩНИК!":                "ПОМОЩНИК",
		"你好＠助手请帮忙":                          "助手",
		"请@helper帮忙":                        "helper",
		"@봇아 안녕":                            "봇",
		"@सहायक मदद":                        "सहायक",
		"مرحبا @مساعد":                      "مساعد",
		"https://example.com/a，@helper":     "helper",
		"mail helper@example.com":           "",
		"mail ana@helper":                   "",
		"mail josé@helper.org a+@helper.io": "",
		"用户@例子.com":                         "",
		"see https://example.com/@helper":   "",
		"meet @ noon, @@ or @":              "",
	} {
		if got := strings.Join(words.Mentions(text, known), " "); got != want {
			t.Errorf("%q mentions %q, want %q", text, got, want)
		}
	}
}

func TestEveryHandleCanBeMentionedInEitherCase(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		handle := rapid.StringMatching(`[a-zа-яα-ωäßçıİ一-十가-갛0-9_]{1,8}([.-][a-z]{1,3})?`).Draw(t, "handle")
		written := rapid.SampledFrom([]string{handle, strings.ToUpper(handle), strings.ToLower(handle)}).Draw(t, "written")
		text := rapid.String().Draw(t, "before") + " @" + written + rapid.SampledFrom([]string{"", " x", ", x", ".", "?", "\n"}).Draw(t, "after")
		same := func(found string) bool { return words.Fold(found) == words.Fold(handle) }
		if !words.IsHandle(handle) || !slices.ContainsFunc(words.Mentions(text, same), same) {
			t.Fatalf("%q does not mention %q", text, handle)
		}
	})
}

func TestKeywordsMatchInAnyScriptAndCase(t *testing.T) {
	for _, c := range []struct {
		keyword, text string
		want          bool
	}{
		{"deploy", "ReDEPLOYed", true},
		{"straße", "STRASSE", true},
		{"istanbul", "İSTANBUL", true},
		{"οδός", "ΟΔΌΣ", true},
		{"café", "CAFE\u0301", true},
		{"デプロイ", "ﾃﾞﾌﾟﾛｲします", true},
		{"a.c", "abc", false},
		{"/help", "try /HELP", true},
		{"/api", "the api", false},
		{"/usr/bin", "usr", false},
		{`/inc-\d+/`, "see INC-42", true},
		{`/^help$/i`, "Help", true},
		{`/^help$/`, "help me", false},
		{`/\bсбой\b/`, "Опять СБОЙ!", true},
		{`/\bсбой\b/`, "сбойный", false},
	} {
		keyword, err := words.ParseKeyword(c.keyword)
		if err != nil || keyword.In(c.text, words.Fold(c.text)) != c.want {
			t.Errorf("%s in %q: want %v (error %v)", c.keyword, c.text, c.want, err)
		}
	}
}

func TestUnusableExpressionsAreRefused(t *testing.T) {
	for _, pattern := range []string{"/(open/", "/a(?=b)/", "/a{900}b{900}c{900}/"} {
		if _, err := words.ParseKeyword(pattern); err == nil {
			t.Errorf("%s was accepted", pattern)
		}
	}
}

func TestQuestionsAreToldFromStatements(t *testing.T) {
	for _, text := range []string{"ready?", "好了吗", "準備できた？", "هل انتهيت؟", "¿listo", "How do I deploy", "@helper can you look", "what's up", "seen https://example.com/a?"} {
		if !words.IsQuestion(text) {
			t.Errorf("%q is a question", text)
		}
	}
	for _, text := range []string{"", "thanks", "will do", "what a day", "whatever", "however you like", "see https://example.com/a?b=1"} {
		if words.IsQuestion(text) {
			t.Errorf("%q is no question", text)
		}
	}
}

func TestAWordIsNotFoundInsideAnother(t *testing.T) {
	if words.Has("the insurgent", "urgent") || !words.Has("insurgent: urgent!", "urgent") || !words.Has("这很紧急啊", "紧急") {
		t.Error("want whole words only, except in scripts without spaces")
	}
}
