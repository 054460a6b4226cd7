package syntax

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/chroma/v2"
	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/transcript"
)

// marked writes each coloured run of a diff as class«text».
func marked(d transcript.Diff) (out string, covered int) {
	for _, run := range regexp.MustCompile(`(\d+)(\D)`).FindAllStringSubmatch(d.Colors, -1) {
		n, _ := strconv.Atoi(run[1])
		text := d.Hunks[covered : covered+n]
		if covered += n; run[2] != "." {
			text = run[2] + "«" + text + "»"
		}
		out += text
	}
	return out, covered
}

func TestEachSideOfADiffIsReadByItself(t *testing.T) {
	got, _ := marked(Diffs(transcript.Diff{Path: "src/a.go", Hunks: "@@ -1 +1 @@\n-a = `x\n+a = `y\n z`\n+var b\n"})[0])
	if want := "@@ -1 +1 @@\n-a = s«`x\n»+a = s«`y\n» s«z`»\n+k«var» b\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestColorsThatCameWithADiffAreDropped(t *testing.T) {
	for _, hunks := range []string{"", "+a\n"} {
		if got := Diffs(transcript.Diff{Path: "no.such-language", Hunks: hunks, Colors: "3c"})[0].Colors; got != "" {
			t.Errorf("Colors = %q", got)
		}
	}
}

func TestColorsCoverADiffExactly(t *testing.T) {
	units := []string{"\n+", "\n-", "\n ", "\n@@", "\n\\", "\n", "\r\n", "if ", "\"", "/*", "<a b='", "中", "\u202e", "\xff", "1", "#"}
	seeded.Check(t, func(t *rapid.T) {
		d := Diffs(transcript.Diff{
			Path:  rapid.SampledFrom([]string{"a.go", "a.py", "a.html", "a.md", "Makefile"}).Draw(t, "path"),
			Hunks: strings.Join(rapid.SliceOf(rapid.SampledFrom(units)).Draw(t, "hunks"), ""),
		})[0]
		if _, covered := marked(d); d.Colors != "" && covered != len(d.Hunks) {
			t.Fatalf("%q covers %d bytes of %q", d.Colors, covered, d.Hunks)
		}
	})
}

// hung is a lexer that yields nothing until it is released.
type hung struct {
	chroma.Lexer
	release chan struct{}
}

func (h hung) Tokenise(*chroma.TokeniseOptions, string) (chroma.Iterator, error) {
	return func() chroma.Token {
		<-h.release
		panic("a lexer's error")
	}, nil
}

func TestALexerThatHangsIsGivenUpOn(t *testing.T) {
	lexer := hung{release: make(chan struct{})}
	defer close(lexer.release)
	p := Painter{Until: time.Now().Add(time.Hour), name: "hung", lexer: lexer}
	if p.Spans("hung", "a") != nil || !p.Stuck || p.Spans("go", "var a") != nil {
		t.Errorf("it went on: %+v", p)
	}
}
