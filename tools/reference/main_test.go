//go:build !js

package main

import (
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/interlock/interlock/internal/catalog"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestPageIsCurrent(t *testing.T) {
	if diff := cmp.Diff(read(t, "../../docs/operations.md"), page()); diff != "" {
		t.Errorf("docs/operations.md is stale; run go generate ./tools/reference:\n%s", diff)
	}
}

func TestTypeDeclarationsMatchTheCatalog(t *testing.T) {
	declared := map[string][]string{}
	operation := regexp.MustCompile(`"(\w+/\w+)": \{\s*args: (None|\{[^}]*\})`)
	for _, match := range operation.FindAllStringSubmatch(read(t, "../../internal/plugins/interlock.d.ts"), -1) {
		declared[match[1]] = regexp.MustCompile(`\w+\??:`).FindAllString(match[2], -1)
	}
	want := map[string][]string{}
	for _, op := range catalog.Public() {
		want[op.ID] = nil
		for _, p := range op.Params {
			want[op.ID] = append(want[op.ID], p.Name+map[bool]string{true: ":", false: "?:"}[p.Required])
		}
	}
	if diff := cmp.Diff(want, declared); diff != "" {
		t.Errorf("interlock.d.ts differs from the catalog (-catalog +declared):\n%s", diff)
	}
}

func TestAShapeHasWhatJSONHas(t *testing.T) {
	type inner struct {
		Count int `json:"count"`
	}
	type result struct {
		Inner  *inner  `json:"inner,omitempty"`
		Hidden []inner `json:"-"`
	}
	if got, want := shape(reflect.TypeFor[result]()), "{ inner?: { count } }"; got != want {
		t.Errorf("shape = %s, want %s", got, want)
	}
}
