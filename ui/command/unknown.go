package command

import (
	"slices"
	"strings"
	"unicode"

	"github.com/interlock/interlock/locales"
)

// topFolders are those that Linux, macOS and common containers have at the root.
const topFolders = " app applications bin boot data dev etc home lib lib32 lib64 library media mnt nix opt private proc root run sbin snap srv sys system tmp users usr var volumes work workspace workspaces "

// isPath reports whether what follows a slash reads as a path, such as "tmp",
// "notes.txt" or "usr/bin/env". A command of that name comes first.
func isPath(name string) bool {
	end := strings.IndexFunc(name, func(r rune) bool { return !inName(r) })
	if end < 0 {
		end = len(name)
	}
	extension, dotted := strings.CutPrefix(name[end:], ".")
	return strings.Contains(name, "/") || strings.Contains(topFolders, " "+name[:end]+" ") || dotted && extension != "" && inName(rune(extension[0]))
}

func inName(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_:", r))
}

// lookAlike returns the command with options that a draft, which names none, could be
// taken for. Such a line must not go out as text, where it would seem to have worked.
func lookAlike(commands []Command, draft string, path bool) (Command, bool) {
	const enough = 256
	text := strings.TrimLeftFunc(draft, blank)
	visible := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, text[:min(len(text), enough)])
	word := strings.TrimLeftFunc(locales.Fold(visible), func(r rune) bool { return r == '/' || blank(r) })
	if end := strings.IndexFunc(word, func(r rune) bool { return blank(r) || strings.ContainsRune("/.,:;=", r) }); end >= 0 {
		word = word[:end]
	}
	i := slices.IndexFunc(commands, func(c Command) bool {
		name := []rune(locales.Fold(c.Name))
		slips := len(name) / 4
		if path {
			slips = 0 // it must start with the very name
		}
		return c.hasOptions() && distance([]rune(word), name) <= slips
	})
	if i < 0 {
		return Command{}, false
	}
	return commands[i], true
}

// distance counts the characters that must be added, removed or replaced to make b of a.
func distance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
