//go:build js

package conversation_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/uitest"
)

func reply(text string, html ...string) transcript.Entry {
	e := transcript.Entry{Kind: transcript.Reply, Text: text}
	for _, piece := range html {
		e.Pieces = append(e.Pieces, transcript.Piece{HTML: piece, Within: strings.HasPrefix(piece, "<span") || strings.HasPrefix(piece, "<li")})
	}
	return e
}

func calls(from, to int, status transcript.Status) (entries []transcript.Entry) {
	for i := from; i < to; i++ {
		entries = append(entries, transcript.Entry{Kind: transcript.Tool, Status: status, Title: fmt.Sprint("step ", i), Text: fmt.Sprint("output ", i)})
	}
	return entries
}

func (p *logPage) put(seq int, e transcript.Entry) {
	e.Seq = seq
	p.Update(func() { p.all[seq] = &e })
}

// selectWord double-clicks the first word of an element.
func (p *logPage) selectWord(selector string) {
	box := p.CSS(selector).Box()
	at := uitest.Point{X: box.X + 24, Y: box.Y + 14}
	p.ClickAt(at)
	p.ContinueClick(at, 2)
}

func (p *logPage) expectSelected(t *testing.T, want string) {
	t.Helper()
	if got := strings.TrimSpace(p.Eval("getSelection().toString()").String()); got != want {
		t.Errorf("the selection is %q, want %q", got, want)
	}
}

func TestASelectionOutlastsTheGrowthOfItsParagraph(t *testing.T) {
	for _, whole := range []bool{false, true} {
		step := func(html ...string) transcript.Entry {
			if whole {
				return transcript.Entry{Kind: transcript.Reply, HTML: strings.Join(html, "")}
			}
			return reply("", html...)
		}
		p := mountLog(t, step("<p>*chosen wo</p>"))
		p.selectWord(".il-prose p")
		for _, next := range []transcript.Entry{
			step("<p>*chosen words</p>"),
			step("<p><em>chosen words</em> and</p>"),
			step("<h2><em>chosen words</em> and</h2>", "<p>more</p>"),
		} {
			p.put(0, next)
			p.expectSelected(t, "chosen")
		}
		p.CSS(".il-prose").ExpectText("chosen words and more")
		p.Close()
	}
}

func TestAChangeEarlyInAPieceIsDrawnToo(t *testing.T) {
	p := mountLog(t, reply("", "<p>a<b>b</b>c</p>", "<ul></ul>", "<li>1</li>", "<li>2</li>"))
	p.put(0, reply("", "<p>x<b>b</b>cd</p>", "<ol></ol>", "<li>1</li>"))
	p.CSS(".il-prose > div").WaitFor(`el => el.innerHTML === "<p>x<b>b</b>cd</p><ol><li>1</li></ol>"`)
}

func TestASelectionHoldsTheWindowAndThePlace(t *testing.T) {
	p := mountLog(t, append(lines(0, 70), reply("", "<p>chosen words</p>"))...)
	p.selectWord(".il-prose p")
	before := p.CSS(".il-prose").Box()
	p.Update(func() { p.add(lines(71, 300)...) })
	p.Button("Jump to latest").ExpectVisible()
	if p.expectSelected(t, "chosen"); p.CSS(".il-prose").Box() != before {
		t.Errorf("the selected text moved from %v to %v", before, p.CSS(".il-prose").Box())
	}
	p.Button("Jump to latest").Click()
	p.Text("line 299").ExpectVisible()
}

func TestAnOpenedDetailOutlastsTheWindow(t *testing.T) {
	p := mountLog(t, slices.Concat(lines(0, 70), calls(0, 1, transcript.Done))...)
	p.Text("step 0").Click()
	p.CSS("details").Eval("el => { el.same = true }")
	p.Update(func() { p.add(lines(71, 75)...) }) // it slides
	p.CSS("details").WaitFor("el => el.open && el.same")
	p.Update(func() { p.add(lines(75, 140)...) })
	p.CSS("details").ExpectAbsent()
	p.log.Eval("el => { el.scrollTop = 0 }")
	p.Text("output 0").ExpectVisible()
}

func TestFinishedCallsFoldAndNothingElseDoes(t *testing.T) {
	edit := transcript.Entry{Kind: transcript.Tool, Status: transcript.Done, Diffs: []transcript.Diff{{Path: "a.go"}}}
	p := mountLog(t, slices.Concat(
		calls(0, 2, transcript.Done), []transcript.Entry{{Kind: transcript.Thought, Text: "hm"}, edit, edit}, calls(2, 3, transcript.Failed),
		calls(3, 5, transcript.Running), []transcript.Entry{pendingRequest(1, "ls")},
	)...)
	fold := p.Button("5 tool calls, 1 file edited 1 failed").ExpectAttr("aria-expanded", "false")
	p.CSS(".il-entry").ExpectCount(3)
	p.ExpectAccessible()
	fold.Press("Enter")
	p.CSS(".il-entry").ExpectCount(9)
	fold.ExpectFocused().Press("Enter")
	p.CSS(".il-entry").ExpectCount(3)
}

func TestACallThatIsBeingReadIsNotFolded(t *testing.T) {
	for _, selected := range []bool{false, true} {
		p := mountLog(t, slices.Concat(calls(0, 2, transcript.Done), calls(2, 3, transcript.Running))...)
		if selected {
			p.CSS(".il-entry .il-entry-title").Eval("el => getSelection().selectAllChildren(el)")
		} else {
			p.Text("step 2").Click()
			p.log.Focus()
		}
		p.put(2, calls(2, 3, transcript.Done)[0])
		p.Update(func() { p.add(calls(3, 6, transcript.Done)...) })
		p.Button("2 tool calls").ExpectVisible()
		p.Button("3 tool calls").ExpectVisible()
		if selected {
			p.expectSelected(t, "step 2")
		} else {
			p.Text("output 2").ExpectVisible()
		}
		p.Close()
	}
}

func TestARunLongerThanTheWindowSaysSo(t *testing.T) {
	p := mountLog(t, slices.Concat(lines(0, 1), calls(0, 200, transcript.Done), lines(1, 2))...)
	p.Button("At least 59 tool calls").ExpectVisible()
	p.Text("line 1").ExpectVisible()
	p.Button("Show earlier entries").Click()
	p.Button("Show later entries").Click()
	p.Text("line 1").ExpectVisible()
}

func TestATargetIsUnfoldedMarkedAndFocused(t *testing.T) {
	entries := slices.Concat(lines(0, 30), calls(0, 5, transcript.Done), lines(35, 200))
	entries[32].Text = "😀 the Needle 针\n" + strings.Repeat("hay\n", 200)
	p := &logPage{target: &conversation.Target{Seq: 32, Words: "needle 针"}}
	p.mount(t, entries...)
	for range 2 {
		p.CSS(`[data-seq="32"]`).ExpectFocused().WaitFor(`el => {
			const marks = [...CSS.highlights.get("il-match") ?? []], at = marks[0]?.getBoundingClientRect()
			return marks.join() === "Needle,针" && document.elementFromPoint(at.x + 2, at.y + 4) === marks[0].startContainer.parentElement
		}`)
		p.Button("Jump to latest").Click()
		p.Text("line 199").ExpectVisible()
		p.Update(func() { p.target = &conversation.Target{Seq: 32, Words: "needle 针"} })
	}
}

func TestCopyingSaysHowItWent(t *testing.T) {
	p := mountLog(t, transcript.Entry{Kind: transcript.Prompt, Text: "ask"},
		reply("the *source*", "<p>a</p>", "<pre><code></code></pre>", `<span class="il-lines">&lt;1`+"\n</span>", `<span class="il-lines">2`+"\n</span>"))
	p.Eval(`(window.copied = [], navigator.clipboard.writeText = async text => { copied.push(text) }, 0)`)
	p.CSS("pre").WaitFor(`el => el.innerText === "<1\n2\n"`)
	p.log.Press("Tab")
	p.Button("Copy reply").ExpectFocused()
	p.Press("Enter", "ArrowUp", "Enter", "ArrowUp", "Enter")
	p.Button("Copy message").ExpectFocused()
	p.CSS(".il-copy-outcome[aria-live]").WaitFor(`el => el.textContent === "Copied"`)
	if got := p.Eval(`copied.join("|")`).String(); got != "the *source*|<1\n2\n|ask" {
		t.Errorf("copied %q", got)
	}
	p.Eval(`(navigator.clipboard.writeText = () => Promise.reject(new Error("denied")), 0)`)
	p.Button("Copy code").Click()
	p.Role("alert").ExpectText("The browser did not allow copying*")
	p.ExpectAccessible()
	p.Eval(`delete navigator.clipboard.writeText`)
}

func TestColourChangesNothingThatARequestShows(t *testing.T) {
	for _, colors := range []string{"", "1.2k2s1c1n1f2t1k1s9c", `3"><img src=x>`, "0k99999999999999999999k"} {
		request := pendingRequest(1, "")
		request.Diffs = []transcript.Diff{{Path: "a.go", Hunks: "+if\u202e<b>\r\n-中\n\"x\n", Colors: colors}}
		p := mountLog(t, request)
		p.CSS(".il-diff-lines").WaitFor(`el => el.textContent === '+if⟨U+202E⟩<b>⟨CR⟩\n-中\n"x\n' && !el.querySelector(":not(.il-diff-run, [class^=hl-])")`)
		p.Close()
	}
}

func TestSyntaxColoursHaveContrastOnEveryLine(t *testing.T) {
	request := pendingRequest(1, "")
	request.Diffs = []transcript.Diff{{Path: "a.go", Hunks: "+aabbccddeeff\n-aabbccddeeff\n aabbccddeeff\n", Colors: strings.Repeat("1.2k2s2n2c2f2t1.", 3)}}
	p := mountLog(t, request)
	p.CSS("[class^=hl-]").ExpectCount(18)
	p.CSS(".host").Eval(`el => { el.style.background = "var(--il-surface)" }`)
	for _, scheme := range []string{"dark", "light"} {
		p.Eval(`document.documentElement.style.colorScheme = "` + scheme + `"`)
		p.ExpectAccessible()
	}
}

func TestRemediesAreOfferedOnlyWhileTheyAreTheLatestNews(t *testing.T) {
	p := mountLog(t, transcript.Entry{Kind: transcript.Notice, Note: locales.Plain("Full."), Remedies: []transcript.Remedy{transcript.Compact, "unknown", transcript.StartOver}})
	p.CSS(".il-remedies button").ExpectCount(2)
	p.Button("Start a new session").DoubleClick()
	if !slices.Equal(p.answers, []string{"startOver 0"}) {
		t.Errorf("answers = %q", p.answers)
	}
	p.Update(func() { p.add(lines(0, 1)...) })
	p.Button("Compact the context").ExpectAbsent()
}

func TestAPlanShowsItsProgress(t *testing.T) {
	p := mountLog(t, transcript.Entry{Kind: transcript.Todo, Steps: []transcript.Step{
		{Text: "<b>Read</b>", Status: transcript.Done}, {Text: "Fix", Status: transcript.Running}, {Text: "Test", Status: transcript.Pending},
	}})
	p.Role("group", "Plan").ExpectText("Plan 1 of 3 done <b>Read</b> Fix Test")
	p.CSS("progress").WaitFor("el => el.value === 1 && el.max === 3")
	p.Role("img", "Begun").ExpectVisible()
	p.Update(func() { p.running = true })
	p.Role("img", "In progress").ExpectVisible()
	p.ExpectAccessible()
}

func TestShowRequestCoversNoText(t *testing.T) {
	p := mountLog(t, append([]transcript.Entry{pendingRequest(7, "ls")}, lines(0, 30)...)...)
	p.Update(func() { p.sent = 1 })
	p.log.WaitFor(atEnd)
	if button, last := p.Button("Show request #7").Box(), p.Text("line 29").Box(); button.Y < last.Y+last.Height {
		t.Errorf("the button at %v covers %v", button, last)
	}
}

func TestAFoldedRequestSaysThatItWasForOutsideTheSandbox(t *testing.T) {
	p := mountLog(t, transcript.Entry{Kind: transcript.Request, Status: transcript.Approved, RequestID: 1, Text: "ls", Outside: true})
	p.CSS("summary").ExpectText("Request #1 ls Outside the sandbox Approved")
}

func TestAReplyThatArrivesWholeIsFollowedAndCanBeATarget(t *testing.T) {
	long := reply("", slices.Concat(slices.Repeat([]string{"<p>hay</p>"}, 70), []string{"<p>a nee<b>dle</b></p>"})...)
	p := mountLog(t, lines(0, 30)...)
	p.Update(func() { p.add(long) })
	p.log.WaitFor(atEnd)
	p.Update(func() { p.add(lines(31, 200)...) })
	p.Update(func() { p.target = &conversation.Target{Seq: 30, Words: "needle"} })
	p.CSS("b").WaitFor(`el => [...CSS.highlights.get("il-match") ?? []].join() === "needle" &&
		document.elementFromPoint(el.getBoundingClientRect().x + 2, el.getBoundingClientRect().y + 4) === el`)
}

func TestASelectionOutlastsTheGrowthOfOutput(t *testing.T) {
	p := mountLog(t, transcript.Entry{Kind: transcript.Output, Status: transcript.Running, Text: "chosen words\n"})
	p.selectWord(".il-code")
	for _, more := range []int{1, 50} {
		p.put(0, transcript.Entry{Kind: transcript.Output, Status: transcript.Running, Text: "chosen words\n" + strings.Repeat("more\n", more)})
		p.expectSelected(t, "chosen")
	}
	p.Button("Copy output").ExpectVisible()
}
