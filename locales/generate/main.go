// Generate resolves a folder of go-i18n message files into a Go file that
// declares a locales.Catalog. Run it from go generate:
//
//	//go:generate go run github.com/interlock/interlock/locales/generate
//
// That reads ./locales and writes messages_gen.go, which declares messages.
// The flags -dir and -var choose another folder and name, and -overrides is for
// a folder that replaces the suite's messages.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/locales/resolve"
)

func main() {
	dir := flag.String("dir", "locales", "the `folder` of message files")
	name := flag.String("var", "messages", "the `name` of the variable, and of its file")
	overrides := flag.Bool("overrides", false, "the files replace other packages' messages, and need no English")
	flag.Parse()
	load := resolve.Catalog
	if *overrides {
		load = resolve.Overrides
	}
	if err := generate(load, *dir, os.Getenv("GOPACKAGE"), *name); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", *dir, err)
		os.Exit(1)
	}
}

func generate(load func(fs.FS) (locales.Catalog, error), dir, pkg, name string) error {
	if pkg == "" {
		return errors.New("GOPACKAGE is not set: run this from a //go:generate line")
	}
	catalog, err := load(os.DirFS(dir))
	if err != nil {
		return err
	}
	var src bytes.Buffer
	fmt.Fprintf(&src, "// Code generated from %s/*.toml by locales/generate. DO NOT EDIT.\n\npackage %s\n\n", dir, pkg)
	fmt.Fprintf(&src, "import %q\n\nvar %s = locales.Catalog{\n", "github.com/interlock/interlock/locales", name)
	for _, lang := range slices.Sorted(maps.Keys(catalog)) {
		fmt.Fprintf(&src, "%q: {\n", lang)
		for _, id := range slices.Sorted(maps.Keys(catalog[lang])) {
			fmt.Fprintf(&src, "%q: %q,\n", id, catalog[lang][id])
		}
		src.WriteString("},\n")
	}
	src.WriteString("}\n")
	formatted, err := format.Source(src.Bytes())
	if err != nil {
		return err
	}
	return os.WriteFile(fileName(name), formatted, 0o644)
}

// fileName turns popupMessages into popup_messages_gen.go.
func fileName(variable string) string {
	return strings.ToLower(regexp.MustCompile(`\B[A-Z]`).ReplaceAllString(variable, "_$0")) + "_gen.go"
}
