package markdown

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/transcript"
)

const newTab = `" target="_blank" rel="noopener noreferrer">`

var cases = map[string]string{
	"**a** ~~b~~ `<c>`":                  "<p><strong>a</strong> <del>b</del> <code>&lt;c&gt;</code></p>",
	"<script>alert(1)</script>":          "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>",
	"a <img src=x onerror=y> <!-- b -->": "<p>a &lt;img src=x onerror=y&gt; &lt;!-- b --&gt;</p>",
	"```go\" x\n<b>\n```":                `<pre><code><span class="il-lines">&lt;b&gt;</span></code></pre>`,
	"```go\nvar a\n```":                  `<pre><code><span class="il-lines"><span class="hl-k">var</span> a</span></code></pre>`,
	"```go\n\"<b>\" < 1":                 `<pre><code><span class="il-lines"><span class="hl-s">&#34;&lt;b&gt;&#34;</span> &lt; <span class="hl-n">1</span></span></code></pre>`,
	"> ```go\n> if\n":                    `<blockquote><pre><code><span class="il-lines"><span class="hl-k">if</span></span></code></pre></blockquote>`,

	"- [x] *a* b\n- [ ] c": `<ul><li><label class="il-task"><input type="checkbox" disabled checked><em>a</em> b</label></li>` +
		`<li><label class="il-task"><input type="checkbox" disabled>c</label></li></ul>`,
	"3. [x](http://e.test)":               `<ol start="3"><li><a href="http://e.test` + newTab + `x</a></li></ol>`,
	"a<br>b<BR/>c<br />`<br>`<br x><brr>": "<p>a<br>b<br>c<br><code>&lt;br&gt;</code>&lt;br x&gt;&lt;brr&gt;</p>",

	"**注意：**先备份":                   "<p><strong>注意：</strong>先备份</p>",
	"请**“备份”**一下，~~旧的。~~新":         "<p>请<strong>“备份”</strong>一下，<del>旧的。</del>新</p>",
	"**`npm`**를 a**「b」**c":         "<p><strong><code>npm</code></strong>를 a<strong>「b」</strong>c</p>",
	"葛\U000E0100*(a)* *a”\uFE01*b": "<p>葛\U000E0100<em>(a)</em> <em>a”\uFE01</em>b</p>",
	"**a:**b":                      "<p>**a:**b</p>",
	"a**😀**b":                      "<p>a**😀**b</p>",
	"变_量_名，_斜_。":                   "<p>变_量_名，<em>斜</em>。</p>",

	`[a](https://e.test/?q="&r "t")`:       `<p><a href="https://e.test/?q=%22&amp;r` + newTab + `a</a></p>`,
	"see http://e.com.":                    `<p>see <a href="http://e.com` + newTab + `http://e.com</a>.</p>`,
	"<me@e.test>":                          `<p><a href="mailto:me@e.test` + newTab + `me@e.test</a></p>`,
	"[ ](HTTP://e.test)":                   `<p><a href="HTTP://e.test` + newTab + `HTTP://e.test </a></p>`,
	"![alt](https://e.test/a.png)":         `<p><a href="https://e.test/a.png` + newTab + `alt</a></p>`,
	"[![a](http://i.test)](http://e.test)": `<p><a href="http://e.test` + newTab + `a</a></p>`,
	"[a](javascript:alert(1)) [b](&#106;avascript:x) [c](/path) [d](//e.test) ![e](data:image/png,x)": "<p>a b c d e</p>",
	"<javascript:alert(1)>": "<p>javascript:alert(1)</p>",

	"### a\n##### b\n#\n# c": "<h2>a</h2><h3>b</h3><h2>c</h2>",
	"| | b |\n|-|-:|\n|1|2|": `<table tabindex="0"><thead><tr><td></td><th align="right">b</th></tr></thead>` +
		`<tbody><tr><td>1</td><td align="right">2</td></tr></tbody></table>`,
}

// later is a deadline that is never met.
var later = time.Now().Add(24 * time.Hour)

func render(source string) []transcript.Piece {
	pieces, _ := new(Document).Render(source, later)
	return pieces
}

// join puts pieces together as a page does.
func join(pieces []transcript.Piece) string {
	var html strings.Builder
	end := ""
	for _, piece := range pieces {
		if !piece.Within {
			html.WriteString(end)
			end = regexp.MustCompile(`(</code></pre>|</tbody></table>|</[uo]l>|)$`).FindString(piece.HTML[max(len(piece.HTML)-16, 0):])
			piece.HTML = strings.TrimSuffix(piece.HTML, end)
		}
		html.WriteString(piece.HTML)
	}
	return html.String() + end
}

func TestHTML(t *testing.T) {
	for source, want := range cases {
		if got := strings.ReplaceAll(join(render(source)), "\n", ""); got != want {
			t.Errorf("%q\n got %s\nwant %s", source, got, want)
		}
	}
}

// costly holds, for a size in bytes, the inputs that Markdown parsers choke on.
func costly(size int) map[string]string {
	fill := func(unit string, share int) string { return strings.Repeat(unit, size/share/len(unit)) }
	return map[string]string{
		"quotes":      fill(">", 1),
		"lists":       fill("- ", 2) + "a" + fill("\n", 2),
		"brackets":    fill("[", 2) + fill("]", 2),
		"open links":  fill("[a](", 1),
		"angle links": fill("[a](<b", 1),
		"images":      fill("![", 3) + fill("](x)", 2),
		"emphasis":    fill("*a ", 2) + fill("a* ", 2),
		"mismatched":  fill("*a_ ", 1),
		"threes":      "a**b" + fill("c* ", 2),
		"backticks":   fill("a`` `", 1),
		"autolinks":   fill("<a", 1),
		"emails":      fill("a_", 1),
		"definitions": fill("[a]: b\n", 1),
		"wide table":  fill("|a", 4) + "\n" + fill("|-", 4) + fill("\nb", 3),
		"references":  "[a]: http://" + fill("x", 3) + "\n\n" + fill("[a] ", 2),
		"paragraphs":  fill("a\n\n", 1),
		"many costly": fill(strings.Repeat("[a](", 499)+"\n\n", 1),
		"prose":       fill("Some *text* with `code` and [a link](https://e.test).\n\n", 1),
	}
}

func TestCostlyInputGivesBoundedOutput(t *testing.T) {
	for name, source := range costly(64 << 10) {
		pieces := render(source)
		if html := join(pieces); len(html) > maxHTML || len(pieces) > maxPieces || strings.Count(html, "<blockquote>")+strings.Count(html, "<ul>") > 512 {
			t.Errorf("%s: %d bytes in %d pieces", name, len(html), len(pieces))
		}
	}
	if got := join(render("<b>\n" + strings.Repeat(">", 1000))); !strings.HasPrefix(got, preStart+`<span class="il-lines">&lt;b&gt;`) {
		t.Errorf("a text that is too deep begins %.60q", got)
	}
}

const function = "func add(a, b int) int {\n\treturn a + b // the sum\n}\n\n"

func TestALongCodeBlockIsOneAndIsColouredInRounds(t *testing.T) {
	code := strings.Repeat(function, 4000)
	var d Document
	pieces, done := d.Render("```go\n"+code+"```", time.Time{})
	if done || strings.Contains(join(pieces), "hl-") {
		t.Fatal("it was coloured with no time to")
	}
	pieces, done = d.Render("```go\n"+code+"```", later)
	html := join(pieces)
	if !done || strings.Count(html, "<pre>") != 1 || strings.Count(html, `"hl-k">func<`) != 4000 || regexp.MustCompile("<.*?>").ReplaceAllString(html, "") != code {
		t.Errorf("done: %t, %.200s", done, html)
	}
}

func TestOnlyTheEndOfAGrowingTextIsRead(t *testing.T) {
	for _, source := range []string{"```go\n" + strings.Repeat(function, 500), strings.Repeat("See a[0].\n\n- b\n\n", 2000)} {
		var d Document
		if d.Render(source, later); len(source)-d.settled.at > longStretch {
			t.Errorf("%.20q: the last %d bytes would be read again", source, len(source)-d.settled.at)
		}
	}
}

func TestAStreamedTextIsRenderedAsAWholeOneIs(t *testing.T) {
	units := []string{
		"\n", "\n", "\n\n", "\r\n", "a", "中。", " ", "  ", "    ", "\t", "**", "# ", "### ", "- ", "1. ", "> ", "---", "===", "```", "```go\n", "~~~", " ```\n",
		"| a | b |\n", "|-|-|\n", "[a]", "[b]", "[a]: http://e.test/", "[b]: ", "\"", "[x] ", "<br>", strings.Repeat(function, 21),
	}
	seeded.Check(t, func(t *rapid.T) {
		var d Document
		var source string
		for _, unit := range rapid.SliceOfN(rapid.SampledFrom(units), 10, 60).Draw(t, "units") {
			at := rapid.IntRange(0, len(unit)).Draw(t, "at")
			for _, chunk := range []string{unit[:at], unit[at:]} {
				source += chunk
				if got, _ := d.Render(source, later); !slices.Equal(got, render(source)) {
					t.Fatalf("%q\n got %v\nwant %v", source, got, render(source))
				}
			}
		}
	})
}

func BenchmarkCostly(b *testing.B) {
	for name, source := range costly(512 << 10) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				render(source)
			}
		})
	}
}

// BenchmarkChunk adds 100 bytes at a time to texts of several lengths.
func BenchmarkChunk(b *testing.B) {
	for name, unit := range map[string]string{"prose": "Some *text* with `code`, and more of it.\n\n", "code": function} {
		for _, size := range []int{2_000, 200_000} {
			b.Run(fmt.Sprint(name, size), func(b *testing.B) {
				source := map[string]string{"code": "```go\n"}[name] + strings.Repeat(unit, (size+b.N*100)/len(unit)+1)
				var d Document
				d.Render(source[:size], later)
				b.ResetTimer()
				for i := range b.N {
					d.Render(source[:size+i*100], later)
				}
			})
		}
	}
}

func FuzzHTML(f *testing.F) {
	for source := range cases {
		f.Add(source)
	}
	allowed := regexp.MustCompile(fmt.Sprintf(`</?(?:p|em|strong|del|code|pre|blockquote|[uo]l|li|h[2-6]|hr|br|table|thead|tbody|t[rhd]|span|label)`+
		`(?: (?:tabindex|start|align)="\w+"| class="(?:il-lines|il-task|hl-\w)")?>|<input type="checkbox" disabled(?: checked)?>|<a href="(?i:https?://|mailto:)[^"<>]*%s|</a>`, newTab))
	f.Fuzz(func(t *testing.T, source string) {
		if html := join(render(source)); strings.ContainsAny(allowed.ReplaceAllString(html, ""), "<>") {
			t.Errorf("markup that is not allowed in %q", html)
		}
	})
}
