//go:build !js

package agent

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"
)

// Spec is an agent's command line, in a form that means the same from any folder.
// The zero value is the built-in shell.
type Spec struct {
	// Env holds the NAME=value words that came before the program.
	Env  []string
	Args []string
}

// ParseSpec reads a command line as a shell would, but runs and expands nothing
// except a leading ~. A program that is one of names may be in any letter case.
func ParseSpec(line string, names []string) (spec Spec, err error) {
	if line = strings.TrimSpace(line); line == "" {
		return spec, nil
	}
	if spec.Env, spec.Args, err = split(line, runtime.GOOS); err != nil {
		return spec, err
	}
	program := &spec.Args[0]
	if rest, ok := strings.CutPrefix(*program, "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return spec, err
		}
		*program = filepath.Join(home, rest)
	}
	if lower := strings.ToLower(*program); slices.Contains(names, lower) {
		*program = lower
	} else if *program != filepath.Base(*program) {
		// The agent starts in the workspace, but a relative path was meant from here.
		*program, err = filepath.Abs(*program)
	}
	return spec, err
}

func split(line, goos string) (env, args []string, err error) {
	if info, err := os.Stat(line); err == nil && !info.IsDir() {
		return nil, []string{line}, nil // a path with spaces or backslashes in it
	}
	if goos == "windows" {
		line = keepBackslashes(line)
	}
	parser := shellwords.NewParser()
	env, args, err = parser.ParseWithEnvs(line)
	switch {
	case err != nil:
		return nil, nil, errors.New("a quote or bracket is not closed, or the line ends in a backslash")
	case parser.Position >= 0:
		return nil, nil, errors.New("pipes, lists and redirections need a shell: put them in a script")
	case len(args) == 0 || args[0] == "":
		return nil, nil, errors.New("it names no program")
	}
	return env, args, nil
}

// keepBackslashes escapes each one that a shell would take for an escape, since on
// Windows it separates folders.
func keepBackslashes(line string) string {
	var kept strings.Builder
	var quote rune
	for _, r := range line {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '\'' || r == '"'):
			quote = r
		case r == '\\' && quote != '\'':
			kept.WriteRune(r)
		}
		kept.WriteRune(r)
	}
	return kept.String()
}

// ID tells specs apart, and gives away nothing that is in them.
func (s Spec) ID() string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q %q", s.Env, s.Args)))
}

// String returns the command line for the user to read, without the values of its
// variables, which may be keys.
func (s Spec) String() string {
	var words []string
	for _, variable := range s.Env {
		name, _, _ := strings.Cut(variable, "=")
		words = append(words, name+"=…")
	}
	return strings.Join(append(words, s.Args...), " ")
}
