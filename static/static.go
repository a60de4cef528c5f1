// Package static serves the console's embedded stylesheet, scripts and fonts.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

// Root is the path under which Handler expects to be mounted.
const Root = "/static/"

//go:embed assets
var embedded embed.FS

type file struct {
	body    []byte
	gzipped func() []byte // nil for formats that are compressed already
}

type bundle struct {
	prefix string
	files  map[string]file
}

var load = sync.OnceValue(func() bundle {
	files := map[string]file{}
	sum := sha256.New()
	err := fs.WalkDir(embedded, "assets", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		body, err := embedded.ReadFile(name)
		sum.Write([]byte(name))
		sum.Write(body)
		f := file{body: body}
		if path.Ext(name) != ".woff2" {
			f.gzipped = sync.OnceValue(func() []byte { return compress(body) })
		}
		files[strings.TrimPrefix(name, "assets/")] = f
		return err
	})
	if err != nil {
		panic(err) // The files are part of the binary.
	}
	return bundle{prefix: Root + hex.EncodeToString(sum.Sum(nil)[:6]) + "/", files: files}
})

func compress(body []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(body) // A bytes.Buffer accepts every write.
	_ = w.Close()
	return out.Bytes()
}

// Prefix is the URL of the assets folder. It holds one hash of all the files, so that they can
// refer to each other by relative URLs and still be cached for good.
func Prefix() string { return load().prefix }

// Handler serves the files below Root.
func Handler() http.Handler { return http.HandlerFunc(serve) }

func serve(w http.ResponseWriter, r *http.Request) {
	_, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, Root), "/")
	f, ok := load().files[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	header := w.Header()
	header.Set("Cache-Control", "public, max-age=31536000, immutable")
	if !strings.HasPrefix(r.URL.Path, Prefix()) {
		// During a rolling upgrade the page may come from another build: answer, but do not let it stick.
		header.Set("Cache-Control", "no-store")
	}
	header.Set("Vary", "Accept-Encoding")
	header.Set("X-Content-Type-Options", "nosniff")
	body := f.body
	if f.gzipped != nil && strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
		header.Set("Content-Encoding", "gzip")
		body = f.gzipped()
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(body))
}
