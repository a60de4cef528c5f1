package program

import (
	"cmp"
	"path"
	"strings"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
	"usher/engine/shell/script"
	"usher/engine/shell/web"
	"usher/engine/shell/words"
)

func networkBehaviour(name string) func(*command) string {
	switch name {
	case "curl":
		return (*command).curl
	case "wget":
		return (*command).wget
	case "httpie":
		return (*command).httpie
	case "api":
		return (*command).api
	case "socket":
		return (*command).socket
	case "lookup":
		return (*command).lookup
	case "upload":
		return (*command).upload
	case "sync":
		return (*command).sync
	}
	return nil
}

// payload returns a request's data, reading the files that values such as @file and name=@file name.
func (c *command) payload(values []string) string {
	var out strings.Builder
	for _, value := range values {
		before, file, isFile := strings.Cut(value, "@")
		if !isFile {
			before, file, isFile = strings.Cut(value, "=<")
		}
		if isFile && !strings.ContainsAny(strings.TrimSuffix(before, "="), `={" `) {
			file, _, _ = strings.Cut(file, ";")
			value = c.input([]string{file})
		}
		out.WriteString(value)
	}
	return out.String()
}

// Fetch judges a request to each address, and returns the mark for the reply.
func Fetch(sh *script.Shell, method, body string, addresses []string) string {
	for _, address := range addresses {
		if strings.HasPrefix(strings.ToLower(address), "file://") {
			sh.ReadFile(address)
		} else if sh.Spend(len(method) + len(body)) {
			web.Request{Method: method, URL: address, Body: body}.Judge(sh.Log)
		}
	}
	return mark.Download
}

// save judges writing a download to each file; "-" is standard output.
func (c *command) save(files []string) string {
	out := ""
	for _, file := range files {
		if file == "-" {
			out = mark.Download
		} else {
			c.WriteFile(file, mark.Download, effect.Overwrite)
		}
	}
	return out
}

func (c *command) remoteNames(dir string, addresses []string) []string {
	names := make([]string, len(addresses))
	for i, address := range addresses {
		if address, _, _ = strings.Cut(address, "?"); c.Spend(len(dir)) {
			names[i] = path.Join(dir, path.Base(address))
		}
	}
	return names
}

func (c *command) curl() string {
	body := c.payload(c.Values("-d --data --data-binary --data-ascii --data-urlencode --json -F --form")) + strings.Join(c.Values("--data-raw"), "")
	if uploads := c.Values("-T --upload-file"); len(uploads) > 0 {
		body += c.input(uploads)
	}
	// A token belongs in a header; a secret file does not.
	if headers := mark.Of(c.payload(c.Values("-H --header -A --user-agent -b --cookie -e"))); mark.Has(headers, mark.Secret+mark.Environment) {
		c.Send(headers)
	}
	if c.Has("-K --config -c --cookie-jar -D --dump-header --trace --trace-ascii -Q --quote --stderr") {
		c.Note(effect.Executes)
	}
	addresses := append(c.Values("--url"), c.Operands...)
	out := Fetch(c.Shell, c.Value("-X --request"), body, addresses)
	if c.Has("-O --remote-name") {
		out = c.save(c.remoteNames(c.Value("--output-dir"), addresses))
	}
	if files := c.Values("-o --output"); len(files) > 0 {
		out = c.save(files)
	}
	return out
}

func (c *command) wget() string {
	c.Note(effect.Writes)
	body := strings.Join(c.Values("--post-data --body-data"), "")
	if files := c.Values("--post-file --body-file"); len(files) > 0 {
		body += c.input(files)
	}
	Fetch(c.Shell, c.Value("--method"), body, c.Operands)
	if files := c.Values("-O --output-document"); len(files) > 0 {
		return c.save(files)
	}
	return c.save(c.remoteNames(c.Value("-P --directory-prefix"), c.Operands))
}

func (c *command) httpie() string {
	c.Note(effect.Executes)
	method, operands := "", c.Operands
	if len(operands) > 1 && words.In(strings.ToUpper(operands[0]), "GET HEAD POST PUT PATCH DELETE") {
		method, operands = operands[0], operands[1:]
	}
	if len(operands) == 0 {
		return ""
	}
	body := c.stdin
	for _, item := range operands[1:] {
		if at := strings.IndexAny(item, ":=@"); at < 0 || item[at] != ':' { // a colon makes it a header
			body += mark.Of(c.payload([]string{item}))
		}
	}
	return Fetch(c.Shell, method, body, operands[:1])
}

// api judges the raw request commands of other tools, such as gh api and az rest.
func (c *command) api() string {
	c.Note(effect.Executes)
	body := c.payload(c.Values("-f -F --field --raw-field --body -body -d --data"))
	if files := c.Values("--input -infile"); len(files) > 0 {
		body += c.input(files)
	}
	addresses := append(c.Values("--url --uri -uri"), c.rest()...)
	for i, address := range addresses {
		if !strings.Contains(address, "://") {
			addresses[i] = "api.service/" + address
		}
	}
	out := Fetch(c.Shell, c.Value("-X --method -m -method"), body, addresses)
	if files := c.Values("-outfile"); len(files) > 0 {
		return c.save(files)
	}
	return out
}

func (c *command) socket() string {
	c.Note(effect.Executes)
	data := c.stdin
	for _, operand := range c.Operands {
		switch kind, rest, _ := strings.Cut(operand, ":"); strings.ToLower(kind) {
		case "exec", "system":
			data += mark.Interactive
		case "file", "open":
			name, _, _ := strings.Cut(rest, ",")
			data = mark.Of(data, c.ReadFile(name))
		}
	}
	if c.Send(data); c.Has(c.flags) || mark.Has(data, mark.Interactive) {
		c.Flag("exec.remote_shell")
	}
	if text := strings.ToLower(c.stdin); words.Any(text, "flush_all* flushall* flushdb*", words.Like) {
		c.Flag("db.drop_database")
	} else if words.Any(text, "disable*server* disable*frontend* shutdown*frontend* shutdown*sessions* del*server* set*server*state*maint*", words.Like) {
		c.Flag("cloud.disrupt") // HAProxy's runtime API
	}
	return mark.Download
}

// lookup judges a program that sends only its operands, as a DNS query does.
func (c *command) lookup() string {
	if marks := mark.Of(c.Words...); marks != mark.Unknown {
		c.Send(marks)
	}
	return mark.Unknown
}

func (c *command) upload() string {
	c.Note(effect.Changes)
	c.Send(c.input(c.subjects()) + c.stdin)
	return mark.Unknown
}

// remotePath splits host:path and bucket addresses.
func remotePath(operand string) (name string, remote bool) {
	host, name, found := strings.Cut(operand, ":")
	return name, found && len(host) > 1 && !strings.Contains(host, "/")
}

// sync judges copying between machines.
func (c *command) sync() string {
	c.Note(effect.Executes)
	sources, target := c.endpoints()
	there, sends := remotePath(target)
	for _, source := range sources {
		name, fetches := remotePath(source)
		contents := mark.Download
		switch {
		case !fetches:
			contents = c.input([]string{source})
		case !strings.HasPrefix(name, "//"):
			c.ReadFile(name)
		}
		if fetches || sends {
			c.Note(effect.Network)
		}
		if !sends {
			c.place(cmp.Or(name, source), target, contents)
		} else if c.Send(contents); !strings.HasPrefix(there, "//") && there != "" {
			c.place(source, there, contents)
		}
	}
	if c.Has("--delete --delete-before --delete-during --delete-after --delete-delay --delete-excluded --del") {
		c.Flag("fs.sync_delete")
		if !sends && target != "" {
			c.Delete(c.Path(target), true)
		}
	}
	return ""
}
