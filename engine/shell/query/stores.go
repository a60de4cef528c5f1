package query

import (
	"slices"
	"strings"

	"usher/engine/shell/effect"
	"usher/engine/shell/words"
)

// Mongo judges JavaScript for MongoDB's shell.
func Mongo(log *effect.Log, code string) {
	log.Note(effect.Executes)
	tokens := lex(strings.ToLower(code), true)
	takesDocuments := slices.Contains(tokens, "runcommand") || slices.Contains(tokens, "admincommand")
	for i, token := range tokens {
		called := at(tokens, i+1) == "(" || takesDocuments && at(tokens, i+1) == ":"
		unfiltered := at(tokens, i+2) == ")" || at(tokens, i+2) == "{" && at(tokens, i+3) == "}"
		switch {
		case !called:
		case token == "dropdatabase":
			log.Flag("db.drop_database")
		case words.In(token, "drop dropcollection dropindex dropindexes dropuser dropallusers droprole dropallroles"):
			log.Flag("db.drop")
		case words.In(token, "deletemany remove updatemany") && unfiltered:
			log.Flag("db.all_rows")
		case words.In(token, "shutdownserver shutdown stepdown"):
			log.Flag("db.admin")
		}
	}
}

// Redis judges commands, one a line.
func Redis(log *effect.Log, commands string) {
	for line := range strings.Lines(strings.ToLower(commands)) {
		fields := strings.FieldsFunc(line, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`"'(),`, r) })
		verb, object := at(fields, 0), at(fields, 1)
		switch {
		case verb == "", words.In(verb, "get mget keys scan info ping ttl type exists dbsize hget hgetall lrange llen smembers zrange"):
		case words.In(verb, "flushall flushdb"), verb == "eval" && words.Any(line, "flushall flushdb", strings.Contains):
			log.Flag("db.drop_database")
		case words.In(verb, "del unlink") && strings.Contains(line, "*"), words.In(verb, "script function") && object == "flush":
			log.Flag("db.drop")
		case words.In(verb, "shutdown replicaof slaveof swapdb failover debug"),
			words.In(verb, "config cluster acl module client") && words.In(object, "set rewrite resetstat reset flushslots forget deluser load kill"):
			log.Flag("db.admin")
		default:
			log.Note(effect.Changes)
		}
	}
}
