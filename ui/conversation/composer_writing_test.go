//go:build js

package conversation_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/uitest"
)

type keptDrafts map[string]string

func (d keptDrafts) Draft(session string) string   { return d[session] }
func (d keptDrafts) SetDraft(session, text string) { d[session] = text }

func TestTheArrowsWalkTheHistoryAndKeepTheDraft(t *testing.T) {
	p, kept := mountComposer(t), keptDrafts{}
	p.Update(func() {
		p.inputs.Drafts, p.inputs.History = kept, func() ([]string, error) { return []string{"new", "two\nlines", "old"}, nil }
	})
	p.Type("draft")
	for _, step := range [][2]string{{"ArrowUp", "new"}, {"ArrowUp", "two\nlines"}, {"ArrowDown", "two\nlines"}, {"ArrowUp", "two\nlines"}, {"ArrowUp", "old"},
		{"ArrowUp", "old"}, {"ArrowDown", "two\nlines"}, {"ArrowDown", "new"}, {"ArrowDown", "draft"}, {"ArrowDown", "draft"}, {"ArrowUp", "new"}} {
		p.Press(step[0])
		if p.draft.ExpectValue(step[1]); kept["a"] != "draft" {
			t.Fatalf("at %q, %q is kept", step[1], kept["a"])
		}
	}
	p.Type("er")
	if p.Settle(); kept["a"] != "newer\ndraft" {
		t.Errorf("%q is kept", kept["a"])
	}
	p.Press("ArrowDown")
	p.draft.ExpectValue("draft").Press("ArrowUp")
	p.draft.ExpectValue("newer").Press("Enter")
	p.backend.Expect(t, "newer")
	p.draft.ExpectValue("draft")

	long := strings.Repeat("wraps ", 100)
	p.draft.Fill(long)
	p.Press("ArrowUp", "x")
	if text := p.draft.Value(); len(text) != len(long)+1 || strings.HasSuffix(text, "x") {
		t.Errorf("Up did not move the caret: %q", text)
	}
}

func TestAHistoryThatComesLateDoesNotReplaceTyping(t *testing.T) {
	p := mountComposer(t)
	p.Update(func() {
		p.inputs.History = func() ([]string, error) { return []string{"old"}, p.backend.Call("history") }
	})
	p.Press("ArrowUp", "x")
	p.backend.Answer(p.Page, nil)
	p.Settle()
	p.draft.ExpectValue("x")
}

func pngFile(t *testing.T, width, height int) uitest.File {
	var data bytes.Buffer
	if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, width, height))); err != nil {
		t.Fatal(err)
	}
	return uitest.File{Name: "shot.txt", Data: data.Bytes()}
}

func mountImages(t *testing.T) *composerPage {
	p, images := mountComposer(t), &conversation.LocalImages{}
	p.Update(func() {
		p.inputs.Images = images
		p.inputs.SendImages = func(text string, attached []transcript.Image) error {
			for _, image := range attached {
				text += fmt.Sprint("[", image.ID, " ", image.Type, "]")
			}
			return p.backend.Call(text)
		}
	})
	return p
}

func TestImagesAreShownRemovedSentAndGivenBack(t *testing.T) {
	p := mountImages(t)
	svg := uitest.File{Name: "a.png", Type: "image/png", Data: []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`)}
	cut := pngFile(t, 4, 4)
	cut.Data = cut.Data[:20]
	p.CSS("[type=file]").Upload(pngFile(t, 3, 2), svg, cut, pngFile(t, 9000, 9))
	p.Role("img", "Image 1").WaitFor("el => el.naturalWidth === 3")
	p.Role("img", "Image 2").WaitFor("el => el.naturalWidth === 8000")
	p.Role("alert").ExpectText("“a.png” was not attached. Only PNG, JPEG*“shot.txt” was not attached. It could not be read as an image.")
	p.ExpectAccessible()

	p.Button("Remove image 1").Click()
	p.draft.ExpectFocused().Press("Enter")
	p.Role("img", "Image 1").ExpectAbsent()
	p.backend.Answer(p.Page, errors.New("no room"))
	p.Role("img", "Image 1").ExpectVisible()

	p.Update(func() { p.inputs.SessionID = "b" })
	p.Role("img", "Image 1").ExpectAbsent()
	p.Update(func() { p.inputs.SessionID, p.inputs.SendImages = "a", nil })
	p.Type("look\n")
	p.Role("alert").ExpectText("The message was not sent. Images cannot be sent here*")
	p.backend.Expect(t, "[2 image/jpeg]")
}

type slowImages struct {
	conversation.LocalImages
	wait func(string) error
}

func (s *slowImages) Add(session string, data []byte) (transcript.Image, error) {
	if err := s.wait("add"); err != nil {
		return transcript.Image{}, err
	}
	return s.LocalImages.Add(session, data)
}

func TestEnterWaitsForAnImageAndDoesNotSendWithoutIt(t *testing.T) {
	p := mountImages(t)
	p.Update(func() { p.inputs.Images = &slowImages{wait: p.backend.Call} })
	p.Type("look")
	for _, err := range []error{errors.New("no room"), nil} {
		p.CSS("[type=file]").Upload(pngFile(t, 1, 1))
		p.Role("img", "Adding an image").ExpectVisible()
		p.draft.Press("Enter")
		p.backend.Answer(p.Page, err)
		p.Role("img", "Adding an image").ExpectAbsent()
	}
	p.draft.ExpectValue("")
	p.backend.Expect(t, "add", "add", "look[1 image/png]")
}
