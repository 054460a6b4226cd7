package conversation

import (
	"math"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/transcript"
)

const (
	// maxFileBytes is the largest file that is read, before it is scaled down.
	maxFileBytes = 64_000_000
	// Models refuse a longer side than maxSide, and see no more than maxPixels.
	maxSide   = 8000
	maxPixels = 5_000_000
)

// readImage returns a File's contents, or if those are too large, a JPEG file that is
// not. The browser does the work. It blocks.
func readImage(file app.Value) ([]byte, error) {
	head, err := readBlob(file.Call("slice", 0, transcript.ImageTypeBytes))
	switch {
	case err != nil:
		return nil, err
	case transcript.ImageType(head) == "":
		return nil, messages.Text("image.type").Err()
	case file.Get("size").Float() > maxFileBytes:
		return nil, messages.Text("image.large", "MB", strconv.Itoa(maxFileBytes/1_000_000)).Err()
	}
	// A damaged image would fail every later turn of the conversation too.
	bitmap, err := await(app.Window().Call("createImageBitmap", file))
	if err != nil {
		return nil, err
	}
	defer bitmap.Call("close")
	width, height := bitmap.Get("width").Float(), bitmap.Get("height").Float()
	fits := max(width, height) <= maxSide
	scale := min(1, maxSide/max(width, height), math.Sqrt(maxPixels/(width*height)))
	for ; !fits || file.Get("size").Int() > transcript.MaxImageBytes; scale, fits = scale*0.75, true {
		if file, err = redraw(bitmap, max(int(width*scale), 1), max(int(height*scale), 1)); err != nil {
			return nil, err
		}
	}
	return readBlob(file)
}

func redraw(bitmap app.Value, width, height int) (blob app.Value, err error) {
	canvas := app.Window().Get("OffscreenCanvas").New(width, height)
	pen := canvas.Call("getContext", "2d")
	pen.Set("fillStyle", "white") // for what is transparent
	pen.Set("imageSmoothingQuality", "high")
	pen.Call("fillRect", 0, 0, width, height)
	pen.Call("drawImage", bitmap, 0, 0, width, height)
	return await(canvas.Call("convertToBlob", map[string]any{"type": "image/jpeg", "quality": 0.88}))
}

func readBlob(blob app.Value) ([]byte, error) {
	buffer, err := await(blob.Call("arrayBuffer"))
	if err != nil {
		return nil, err
	}
	data := make([]byte, buffer.Get("byteLength").Int())
	app.CopyBytesToGo(data, app.Window().Get("Uint8Array").New(buffer))
	return data, nil
}

// await blocks until a promise about an image's file is settled.
func await(promise app.Value) (app.Value, error) {
	outcomes := make(chan app.Value, 1)
	app.Window().Get("Promise").Call("allSettled", []any{promise}).Then(func(all app.Value) { outcomes <- all.Index(0) })
	if outcome := <-outcomes; outcome.Get("status").String() == "fulfilled" {
		return outcome.Get("value"), nil
	}
	return nil, messages.Text("image.unreadable").Err()
}
