package markdown

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

const newTab = `" target="_blank" rel="noopener noreferrer">`

var cases = map[string]string{
	"**a** ~~b~~ `<c>`":                  "<p><strong>a</strong> <del>b</del> <code>&lt;c&gt;</code></p>",
	"<script>alert(1)</script>":          "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>",
	"a <img src=x onerror=y> <!-- b -->": "<p>a &lt;img src=x onerror=y&gt; &lt;!-- b --&gt;</p>",
	"```go\" x\n<b>\n```":                `<pre tabindex="0"><code>&lt;b&gt;</code></pre>`,
	"- [x] done":                         "<ul><li>[x] done</li></ul>",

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

func TestHTML(t *testing.T) {
	for source, want := range cases {
		if got := strings.ReplaceAll(HTML(source), "\n", ""); got != want {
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
		"prose":       fill("Some *text* with `code` and [a link](https://e.test).\n\n", 1),
	}
}

func TestCostlyInputGivesBoundedOutput(t *testing.T) {
	for name, source := range costly(maxSource) {
		if html := HTML(source); len(html) > maxHTML || strings.Count(html, "<blockquote>")+strings.Count(html, "<ul>") > 512 {
			t.Errorf("%s: %d bytes", name, len(html))
		}
	}
	if got := HTML("<b>" + strings.Repeat("x", maxSource)); !strings.HasPrefix(got, preStart+"&lt;b&gt;") {
		t.Errorf("a long text begins %.60q", got)
	}
}

func BenchmarkHTML(b *testing.B) {
	for name, source := range costly(maxSource) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				HTML(source)
			}
		})
	}
}

func FuzzHTML(f *testing.F) {
	for source := range cases {
		f.Add(source)
	}
	allowed := regexp.MustCompile(fmt.Sprintf(`</?(?:p|em|strong|del|code|pre|blockquote|[uo]l|li|h[2-6]|hr|br|table|thead|tbody|t[rhd])`+
		`(?: (?:tabindex|start|align)="\w+")?>|<a href="(?i:https?://|mailto:)[^"<>]*%s|</a>`, newTab))
	f.Fuzz(func(t *testing.T, source string) {
		if html := HTML(source); strings.ContainsAny(allowed.ReplaceAllString(html, ""), "<>") {
			t.Errorf("markup that is not allowed in %q", html)
		}
	})
}
