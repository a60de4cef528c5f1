package program

import (
	"strings"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
	"usher/engine/shell/query"
)

func (c *command) sql() string {
	if c.name != "sqlite3" {
		c.Note(effect.Network)
	}
	texts := append(c.subjects(), c.stdin)
	for _, file := range c.Values("-f --file -i") {
		texts = append(texts, c.ReadFile(file))
	}
	if c.Has("-o --output -L --log-file --tee --pager -init") {
		c.Note(effect.Executes)
	}
	for _, text := range texts {
		for _, escape := range query.SQL(c.Log, text) {
			c.Script(escape, "")
		}
	}
	return mark.Unknown
}

// statement judges SQL that was typed as a command, as it is into a client's open session.
func (c *command) statement() string {
	query.SQL(c.Log, c.name+" "+strings.Join(c.Words, " "))
	return c.unknown()
}

func (c *command) store(kind string) string {
	if kind == "mongo" {
		query.Mongo(c.Log, strings.Join(c.subjects(), "\n")+"\n"+c.stdin)
		return mark.Unknown
	}
	line := strings.Join(c.rest(), " ")
	if mark.Any(line+c.stdin) || c.Has("--eval --rdb --cluster") {
		c.Note(effect.Changes)
	}
	// Keys that come from a scan are as good as a wildcard.
	query.Redis(c.Log, strings.ReplaceAll(line, mark.Found, "*")+"\n"+c.stdin)
	return mark.Unknown
}
