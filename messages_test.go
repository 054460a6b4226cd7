//go:build !js

package interlock

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const localesPath = module + "locales"

// Every id that reaches a catalog is in it, with its placeholders filled, and
// every message is used. Ids are followed back to where they are spelled.
func TestMessageIDsMatchTheirCatalogs(t *testing.T) {
	l := newLoader(t)
	checked := 0
	for _, dir := range l.dirs {
		if c := newMessageCheck(l.load(t, dir)); len(c.catalogs) > 0 {
			checked++
			for _, problem := range c.run() {
				t.Error(problem)
			}
		}
	}
	if checked == 0 {
		t.Error("found no catalog")
	}
}

func TestMistypedMessageIDsAreFound(t *testing.T) {
	const dir = "testdata/mistyped"
	var want []string
	for i, line := range strings.Split(read(t, dir+"/mistyped.go"), "\n") {
		if _, problem, ok := strings.Cut(line, "// want: "); ok {
			want = append(want, fmt.Sprintf("%s:%d: %s", filepath.Join(dir, "mistyped.go"), i+1, problem))
		}
	}
	slices.Sort(want)
	if got := newMessageCheck(newLoader(t).load(t, dir)).run(); !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// loader type-checks this module's packages against the compiler's export data.
type loader struct {
	dirs     []string // of the packages that import locales
	fset     *token.FileSet
	importer types.Importer
}

func newLoader(t *testing.T) *loader {
	t.Helper()
	l := &loader{fset: token.NewFileSet()}
	exports := map[string]string{}
	for _, line := range list(t, nil, "-export", "-deps", "-f", `{{.ImportPath}}|{{.Export}}|{{join .Imports " "}}`, "./...") {
		fields := strings.Split(line, "|")
		exports[fields[0]] = fields[1]
		if dir, ours := strings.CutPrefix(fields[0], module); ours && slices.Contains(strings.Fields(fields[2]), localesPath) {
			l.dirs = append(l.dirs, dir)
		}
	}
	l.importer = importer.ForCompiler(l.fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	return l
}

// load takes every platform's files at once, so it passes over type errors.
func (l *loader) load(t *testing.T, dir string) *flow {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		t.Fatal(err)
	}
	var files []*ast.File
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(l.fset, name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	config := types.Config{Importer: l.importer, Error: func(error) {}}
	_, _ = config.Check(dir, l.fset, files, info)
	return newFlow(l.fset, files, info)
}

// message is an English entry of a catalog.
type message struct {
	pos          token.Pos
	text         string // of all its forms
	plural, used bool
}

// messageCheck holds one package's look-ups to its catalogs.
type messageCheck struct {
	*flow
	catalogs map[string]map[string]*message // by variable, then by id
	problems []string
}

func newMessageCheck(f *flow) *messageCheck {
	c := &messageCheck{flow: f, catalogs: map[string]map[string]*message{}}
	for variable, sources := range f.sources {
		literal, ok := sources[0].expr.(*ast.CompositeLit)
		if !ok || !isLocales(variable.Type(), "Catalog") || variable.Parent() != variable.Pkg().Scope() {
			continue
		}
		messages := map[string]*message{}
		for lang, table := range entries(literal) {
			if f.text(lang) != "en" {
				continue
			}
			for id, text := range entries(table.(*ast.CompositeLit)) {
				name, _, isForm := strings.Cut(f.text(id), "#")
				m := cmp.Or(messages[name], &message{pos: id.Pos()})
				m.text, m.plural, messages[name] = m.text+f.text(text), m.plural || isForm, m
			}
		}
		c.catalogs[variable.Name()] = messages
		f.symbols[variable] = true
	}
	return c
}

func isLocales(t types.Type, name string) bool {
	return t != nil && t.String() == localesPath+"."+name
}

// afterCount is where the pairs start in a call that has an id, and a count or an error.
const afterCount = 2

// firstPair is the index of the first name among each look-up's arguments.
var firstPair = map[string]int{"Get": 1, "Lookup": 1, "Text": 1, "Failure": afterCount, "Plural": afterCount, "PluralDecimal": afterCount, "PluralText": afterCount}

// run returns the problems, sorted.
func (c *messageCheck) run() []string {
	for node := range c.nodes() {
		switch n := node.(type) {
		case *ast.CallExpr: // t.Get(id, pairs...) or messages.Text(id, pairs...)
			if method, ok := n.Fun.(*ast.SelectorExpr); ok && firstPair[method.Sel.Name] > 0 {
				if t := c.info.TypeOf(method.X); isLocales(t, "Catalog") || isLocales(t, "Messages") {
					c.lookUp(method.X, n.Args[0], arguments{n, firstPair[method.Sel.Name]})
				}
			}
		case *ast.IndexExpr: // messages[lang][id]
			if table, ok := n.X.(*ast.IndexExpr); ok && isLocales(c.info.TypeOf(table.X), "Catalog") {
				c.lookUp(table.X, n.Index, arguments{})
			}
		}
	}
	for _, messages := range c.catalogs {
		for id, m := range messages {
			if !m.used {
				c.report(m.pos, "nothing uses %q", id)
			}
		}
	}
	slices.Sort(c.problems)
	return slices.Compact(c.problems)
}

func (c *messageCheck) lookUp(catalog, id ast.Expr, pairs arguments) {
	for _, from := range c.values(catalog, nil) {
		for _, v := range c.values(id, from.path) {
			messages, known := c.catalogs[from.text]
			switch {
			case v.text == "": // says nothing, on purpose
			case !known:
				c.report(catalog.Pos(), "cannot tell which catalog this is")
			case strings.Trim(v.text, unknown) == "":
				c.report(v.pos, "cannot tell which message this is: spell out part of its id")
			default:
				c.match(messages, v, pairs)
			}
		}
	}
}

// match takes an id with an unknown part for every message that it could be.
func (c *messageCheck) match(messages map[string]*message, id value, pairs arguments) {
	pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(id.text), regexp.QuoteMeta(unknown), ".*") + "$")
	matches := slices.DeleteFunc(slices.Collect(maps.Keys(messages)), func(id string) bool { return !pattern.MatchString(id) })
	if len(matches) == 0 {
		c.report(id.pos, "no message is %q", id.text)
	}
	for _, match := range matches {
		messages[match].used = true
	}
	if m := messages[id.text]; m != nil {
		c.fill(m, id, pairs)
	}
}

var placeholder = regexp.MustCompile(`{{\.(\w+)}}`)

// fill lets a name go spare, since a helper may offer one to all its messages.
func (c *messageCheck) fill(m *message, id value, pairs arguments) {
	var names []string
	switch {
	case pairs.from == afterCount && pairs.call.Fun.(*ast.SelectorExpr).Sel.Name == "Failure":
		names = []string{"Cause"}
	case pairs.from == afterCount:
		names = []string{"Count", "PluralCount"}
	case m.plural:
		c.report(id.pos, "%q has plural forms, and is given no count", id.text)
	}
	for i, arg := range c.spread(pairs, id.path) {
		if arg == nil {
			return
		} else if i%2 == 0 {
			for _, name := range c.values(arg, id.path) {
				names = append(names, name.text)
			}
		}
	}
	for _, found := range placeholder.FindAllStringSubmatch(m.text, -1) {
		if !slices.Contains(names, found[1]) && !slices.Contains(names, unknown) {
			c.report(id.pos, "%q needs %s, and is given %v", id.text, found[1], names)
		}
	}
}

func (c *messageCheck) report(pos token.Pos, format string, args ...any) {
	at := c.fset.Position(pos)
	c.problems = append(c.problems, fmt.Sprintf("%s:%d: %s", at.Filename, at.Line, fmt.Sprintf(format, args...)))
}
