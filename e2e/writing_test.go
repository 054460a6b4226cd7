//go:build linux

package e2e

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/ui/uitest"
)

// noise is a PNG file that does not compress.
func noise(t *testing.T, width, height int) uitest.File {
	picture := image.NewGray(image.Rect(0, 0, width, height))
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture.Pix) // it never fails
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	return uitest.File{Name: "noise.png", Type: "image/png", Data: data.Bytes()}
}

func (c *console) pasteImage(file uitest.File) {
	c.Protocol("Browser.grantPermissions", map[string]any{"permissions": []string{"clipboardReadWrite", "clipboardSanitizedWrite"}})
	c.composer().Click()
	c.Eval(`data => navigator.clipboard.write([new ClipboardItem({"image/png": new Blob([Uint8Array.fromBase64(data)], {type: "image/png"})})])`, base64.StdEncoding.EncodeToString(file.Data))
	c.Protocol("Input.dispatchKeyEvent", map[string]any{"type": "keyDown", "commands": []string{"paste"}})
}

func (c *console) dropFile(file uitest.File) {
	path, at := filepath.Join(c.host.t.TempDir(), file.Name), c.transcript().Box().Center()
	c.host.must(os.WriteFile(path, file.Data, 0o600))
	for _, kind := range []string{"dragEnter", "dragOver", "drop"} {
		c.Protocol("Input.dispatchDragEvent", map[string]any{"type": kind, "x": at.X, "y": at.Y, "data": map[string]any{"items": []any{}, "files": []string{path}, "dragOperationsMask": 1}})
	}
}

func TestWritingAMentionReachesTheAgentAsAFile(t *testing.T) {
	parallel(t)
	h, c, _ := withScripted(t, "qwen")
	c.composer().Type("attachments @")
	agenttest.WriteFiles(t, h.workspace, map[string]string{"docs/使用 说明.md": "", "说明.log": "", ".gitignore": "*.log"})
	c.composer().Fill("attachments ")
	c.Type("@")
	c.Role("option", "docs/").ExpectVisible()
	c.Insert("说明")
	c.Role("listbox", "Files").Role("option").ExpectCount(1)
	c.Press("Enter")
	c.composer().ExpectValue(`attachments @"docs/使用 说明.md" `).Press("Enter")
	c.entries("reply").ExpectText("file *说明.md at file://*")

	// No key waits for the list here.
	c.Insert("@docs")
	c.Press("Tab")
	c.composer().ExpectValue("@docs/").Press("Tab")
	c.composer().ExpectValue(`@"docs/使用 说明.md" `).Fill("")
	c.Insert("ask @nobody")
	c.Press("Enter")
	c.entries("prompt").Nth(1).ExpectText("*ask @nobody")
}

func TestWritingAnImageOutlastsAReloadAndARestartButNotItsSession(t *testing.T) {
	parallel(t)
	h, c, _ := withScripted(t, "qwen", agenttest.Images)
	c.pasteImage(noise(t, 30, 20))
	c.Role("img", "Image 1").WaitFor("el => el.naturalWidth === 30")
	c.dropFile(noise(t, 4000, 2500))
	c.Role("img", "Image 2").WaitFor("el => el.naturalWidth > 1000")
	c.Reload()
	c.ready().Role("img", "Image 2").ExpectVisible()
	c.turn("attachments")
	c.entries("reply").ExpectText("image image/png of * bytes image image/jpeg of * bytes")

	c.pasteImage(noise(t, 40, 20))
	c.Button("Remove image 1").ExpectVisible()
	c.turn("")
	h.restart()
	c.Reload()
	c.ready().transcript().CSS("img").ExpectCount(3).Nth(2).WaitFor("el => el.naturalWidth === 40")
	c.Button("Enlarge image 2").Click()
	c.Button("Enlarge image 2").WaitFor("el => el.offsetWidth > 300")
	c.ExpectAccessible()

	c.Button("Delete session").Click()
	c.Role("alertdialog").Button("Delete").Click()
	eventually(t, "the images to go", func() bool {
		left, err := os.ReadDir(filepath.Join(h.data, "images"))
		return err == nil && len(left) == 0
	})
}

func TestWritingAShellTakesNoImageAndCompletesNoFile(t *testing.T) {
	parallel(t)
	c := startHost(t).open()
	c.dropFile(noise(t, 2, 2))
	c.Role("alert").ExpectText("Images cannot be sent here*")
	c.Button("Attach images").ExpectAbsent()
	c.Type("echo @")
	c.Press("Enter")
	c.entries("output").ExpectText("@")
	c.expectSent("findFiles", 0)
	c.expectSent("agent/prepare", 0)
}

func TestWritingTheQueueComesBackToTheDraft(t *testing.T) {
	parallel(t)
	_, c, _ := withScripted(t, "qwen", agenttest.Images)
	c.begin("await cancel")
	c.dropFile(noise(t, 3, 3))
	c.Button("Remove image 1").ExpectVisible()
	for _, text := range []string{"one", "two", "three", "four"} {
		c.begin(text)
	}
	c.ExpectAccessible()
	c.Button("Remove queued message").Nth(1).DoubleClick()
	c.entriesIn("prompt", "pending").ExpectCount(3)
	c.Button("Edit queued message").Nth(2).Click()
	c.composer().ExpectValue("four").ExpectFocused()
	c.stopButton().DoubleClick()
	c.finish()
	for range 2 {
		c.composer().ExpectValue("one\nthree\nfour")
		c.Button("Remove image *").ExpectCount(1)
		c.Reload()
		c.ready()
	}
	c.composer().Fill("draft")
	for _, want := range []string{"three", "one", "await cancel"} {
		c.Press("ArrowUp")
		c.composer().ExpectValue(want)
	}
	c.Reload()
	c.ready().composer().ExpectValue("draft")
}

func TestWritingCommandsComeBeforeTheFirstPromptAndAPathIsAMessage(t *testing.T) {
	parallel(t)
	_, c, script := withScripted(t, "qwen", agenttest.Commands)
	c.expectSent("agent/prepare", 0)
	c.composer().Type("/")
	c.Role("option", "/compact*").ExpectVisible()
	c.expectSent("agent/prepare", 1)
	expectPrompts(t, script)

	c.createSession()
	for _, text := range []string{"/review all", "/tmp is full, why?", "/usr/bin/env python"} {
		c.turn(text)
		c.transcript().ExpectText("*got " + strings.ReplaceAll(text, "?", "*"))
	}
}
