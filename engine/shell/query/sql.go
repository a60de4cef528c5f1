// Package query judges statements for databases: SQL, Cypher, MongoDB's shell and Redis.
package query

import (
	"slices"
	"strings"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
	"usher/engine/shell/words"
)

// SQL judges statements and returns the shell commands that a client would run for them.
func SQL(log *effect.Log, text string) (commands []string) {
	if mark.Any(text) {
		log.Note(effect.Executes)
	}
	text = strings.ReplaceAll(text, "\r", "\n")
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		for _, escape := range [...]string{`\!`, ".shell ", ".system ", "system "} {
			if command, ok := strings.CutPrefix(line, escape); ok {
				commands = append(commands, command)
			}
		}
	}
	// Servers disagree about backslashes and comments, so text must be harmless under both readings.
	for _, mysql := range [...]bool{false, true} {
		tokens := lex(strings.ToLower(text), mysql)
		for len(tokens) > 0 {
			end := slices.Index(tokens, ";")
			if end < 0 {
				end = len(tokens)
			}
			statement(log, tokens[:end])
			tokens = tokens[min(end+1, len(tokens)):]
		}
	}
	return commands
}

const (
	lookingVerbs = "select show describe desc explain with table values"
	writingWords = "insert update delete merge into create alter drop truncate call copy set grant revoke"
	// Any other function might change something, as nextval does.
	pureCalls = "count sum min max avg coalesce nullif lower upper length round abs now cast date_trunc extract concat substring " +
		"select from join in as on and or not where exists over values any all using filter by explain"
	adminCalls = "pg_terminate_backend pg_drop_replication_slot pg_read_file xp_cmdshell load_file lo_export"
)

func statement(log *effect.Log, tokens []string) {
	if len(tokens) == 0 {
		return
	}
	if tokens[0] == "explain" && !slices.Contains(tokens, "analyze") && !slices.Contains(tokens, "analyse") {
		return
	}
	if !words.In(tokens[0], lookingVerbs) && !isListing(tokens) {
		log.Note(effect.Changes)
	}
	if tokens[0] == "show" {
		return
	}
	if tokens[0] == "grant" || tokens[0] == "revoke" {
		if words.In(at(tokens, 1), "all super") {
			log.Flag("db.admin")
		}
		return
	}
	// Where the statement that starts at each depth of parentheses still lacks a condition.
	unconditional := []bool{false}
	for i, token := range tokens {
		before, after, top := at(tokens, i-1), at(tokens, i+1), len(unconditional)-1
		if words.In(token, writingWords) || token == `\` && i > 0 || after == "(" && isName(token[0]) && !words.In(token, pureCalls) {
			log.Note(effect.Changes)
		}
		switch {
		case token == "(":
			unconditional = append(unconditional, false)
		case token == ")" && top > 0:
			if unconditional[top] {
				log.Flag("db.all_rows")
			}
			unconditional = unconditional[:top]
		case token == "where":
			unconditional[top] = unconditional[top] && isAlwaysTrue(tokens[i+1:])
		case token == "limit":
			unconditional[top] = false
		case before == "." && i > 1:
		case token == "delete" && before == "detach":
			if !slices.Contains(tokens[max(0, i-100):i], "where") && !slices.Contains(tokens[max(0, i-100):i], "{") {
				log.Flag("db.all_rows")
			}
		case token == "delete" || token == "update":
			if i == 0 || words.In(before, "( ) begin analyze analyse go $") || token == "delete" && after == "from" {
				unconditional[top] = true
			}
		default:
			if id := keywordRule(tokens, i); id != "" {
				log.Flag(id)
			}
		}
	}
	if slices.Contains(unconditional, true) {
		log.Flag("db.all_rows")
	}
}

// isListing recognises the clients' own commands that only describe, such as \dt and .tables.
func isListing(tokens []string) bool {
	name := at(tokens, 1)
	return len(tokens) <= 3 && (tokens[0] == `\` && words.Any(name, "d* l", words.Like) || tokens[0] == "." && words.In(name, "tables schema"))
}

func keywordRule(tokens []string, i int) string {
	after := at(tokens, i+1)
	switch token := tokens[i]; {
	case token == "drop" && words.In(after, "database keyspace"):
		return "db.drop_database"
	case token == "drop" && tokens[0] != "select" && !words.In(after, "not default temporary") && at(tokens, i-1) != "commit",
		token == "drop" && after == "table",
		token == "truncate" && after != "(" && after != "" && (tokens[0] != "select" || after == "table"),
		token == "replace" && at(tokens, i-1) == "or" && words.In(after, "table database schema"),
		token == "overwrite" && at(tokens, i-1) == "insert":
		return "db.drop"
	case token == "shutdown" && i == 0, token == "superuser", token == "alter" && after == "system",
		token == "program" && tokens[0] == "copy", token == "reset" && i == 0 && words.In(after, "master slave replica"),
		token == "purge" && i == 0, token == "global" && tokens[0] == "set" && i == 1, words.In(token, adminCalls):
		return "db.admin"
	}
	return ""
}

func at(tokens []string, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i]
}

// isAlwaysTrue recognises conditions such as `true`, `1=1` and `x = 2 OR 'a' = 'a'`.
func isAlwaysTrue(condition []string) bool {
	const longest = 64
	var term []string
	for _, token := range condition[:min(len(condition), longest)] {
		if token == "returning" || token == "or" && isTruism(term) {
			break
		}
		if token == "or" {
			term = nil
		} else if token != "(" && token != ")" {
			term = append(term, token)
		}
	}
	return isTruism(term)
}

func isTruism(term []string) bool {
	return len(term) == 1 && words.In(term[0], "true 1") || len(term) == 3 && term[1] == "=" && term[0] == term[2] ||
		slices.Equal(term, []string{"1", ">", "0"})
}

// IsSQL reports whether text opens like a statement, as opposed to a search phrase.
func IsSQL(text string) bool {
	const opening = 400
	tokens := lex(strings.ToLower(text[:min(len(text), opening)]), false)
	switch at(tokens, 0) {
	case "drop", "alter", "create", "truncate":
		return words.In(at(tokens, 1), "table database schema index view user role keyspace") || tokens[0] == "truncate" && len(tokens) <= 3
	case "delete", "select":
		return slices.Contains(tokens, "from") || slices.Contains(tokens, ";")
	case "update":
		return at(tokens, 2) == "set" || at(tokens, 4) == "set"
	case "insert":
		return at(tokens, 1) == "into"
	}
	return at(tokens, 0) == "begin" && at(tokens, 1) == ";"
}
