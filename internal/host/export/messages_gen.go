// Code generated from locales/*.toml by locales/generate. DO NOT EDIT.

package export

import "github.com/interlock/interlock/locales"

var messages = locales.Catalog{
	"en": {
		"export.about":           "Session {{.Number}}, with {{.Agent}} in {{.Folder}}",
		"export.changed":         "Changes",
		"export.images":          "{{.Count}} images were attached.",
		"export.images#one":      "An image was attached.",
		"export.more":            "And {{.Count}} more.",
		"export.output":          "Output",
		"export.question":        "Question",
		"export.request":         "Request",
		"export.status.approved": "approved",
		"export.status.failed":   "failed",
		"export.status.pending":  "waiting",
		"export.status.rejected": "rejected",
		"export.status.running":  "running",
		"export.status.stopped":  "stopped",
		"export.thought":         "Thinking",
		"export.todo":            "Plan",
		"export.tool":            "Tool",
		"export.untitled":        "Untitled",
		"export.you":             "You",
	},
	"zh": {
		"export.about":           "会话 {{.Number}}，智能体 {{.Agent}}，文件夹 {{.Folder}}",
		"export.changed":         "更改",
		"export.images":          "附有 {{.Count}} 张图片。",
		"export.more":            "另有 {{.Count}} 个。",
		"export.output":          "输出",
		"export.question":        "提问",
		"export.request":         "请求",
		"export.status.approved": "已批准",
		"export.status.failed":   "失败",
		"export.status.pending":  "等待中",
		"export.status.rejected": "已拒绝",
		"export.status.running":  "运行中",
		"export.status.stopped":  "已停止",
		"export.thought":         "思考",
		"export.todo":            "计划",
		"export.tool":            "工具",
		"export.untitled":        "未命名",
		"export.you":             "你",
	},
}
