//go:build !js

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// project is a git repository with that many files, and repositories within it.
type project struct {
	name                string
	files, repositories int
}

var (
	smallProject  = project{"a small project", 100, 0}
	largeProject  = project{"100,000 files", 100_000, 0}
	nestedProject = project{"400 nested repositories", 100, 400}
)

// folder returns where a project is, which is kept from run to run.
func (r *run) folder(p project) string {
	dir, err := filepath.Abs(fmt.Sprintf(".cache/bench/project-%d-%d", p.files, p.repositories))
	r.check(err)
	if _, err := os.Stat(dir); err == nil {
		return dir
	}
	unfinished := dir + ".new"
	write := func(name string) {
		path := filepath.Join(unfinished, name)
		r.check(os.MkdirAll(filepath.Dir(path), 0o755))
		r.check(os.WriteFile(path, []byte(strings.Repeat("// a line of "+name+"\n", 50)), 0o644))
	}
	for i := range p.files {
		write(fmt.Sprintf("src/area%d/part%d/file%d.go", i/2000, i/20%100, i))
	}
	for i := range p.repositories {
		name := fmt.Sprint("vendor/module", i)
		write(name + "/main.go")
		r.command(exec.Command("git", "init", "--quiet", filepath.Join(unfinished, name)))
	}
	r.command(exec.Command("git", "init", "--quiet", unfinished))
	r.check(os.Rename(unfinished, dir))
	return dir
}
