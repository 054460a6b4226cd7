package pages

import (
	"bytes"
	"embed"
	"go/scanner"
	"go/token"
	"html"
	"io/fs"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/examples/gallery/admin"
	"github.com/interlock/interlock/examples/gallery/demos"
)

// files returns a demo's source: one file, or for the admin app its package's.
func (d demo) files() (folder *embed.FS, names []string) {
	if _, whole := d.ui.(*admin.App); !whole {
		return &demos.Source, []string{d.file + ".go"}
	}
	names, _ = fs.Glob(admin.Source, "*") // the pattern is well formed
	return &admin.Source, names
}

// source shows a demo's file, from below its imports.
type source struct {
	app.Compo
	Folder      *embed.FS
	File, Label string
}

func (s *source) Render() app.UI {
	code, err := s.Folder.ReadFile(s.File)
	if err != nil {
		panic(err) // the list of pages names a file that is not there
	}
	_, code, _ = bytes.Cut(bytes.ReplaceAll(code, []byte("\r"), nil), []byte("\n)\n\n"))
	return app.Div().Class("source").Dir("ltr").Body(
		app.P().Text(s.File),
		app.Pre().TabIndex(0).Role("group").Aria("label", s.Label).Body(app.Raw("<code>"+highlight(code)+"</code>")),
	)
}

// highlight returns Go source as HTML, with its comments, literals and keywords marked.
func highlight(code []byte) string {
	file := token.NewFileSet().AddFile("", -1, len(code))
	var tokens scanner.Scanner
	tokens.Init(file, code, nil, scanner.ScanComments)
	var out strings.Builder
	written := 0
	for position, kind, text := tokens.Scan(); kind != token.EOF; position, kind, text = tokens.Scan() {
		var class string
		switch {
		case kind == token.COMMENT:
			class = "comment"
		case kind.IsKeyword():
			class = "keyword"
		case kind.IsLiteral() && kind != token.IDENT:
			class = "literal"
		default:
			continue
		}
		start := file.Offset(position)
		out.WriteString(html.EscapeString(string(code[written:start])) + `<span class="` + class + `">` + html.EscapeString(text) + "</span>")
		written = start + len(text)
	}
	return out.String() + html.EscapeString(string(code[written:]))
}
