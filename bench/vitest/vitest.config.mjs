import { playwright } from "@vitest/browser-playwright";
import { defineConfig } from "vitest/config";

// The benchmark runs this from a copy of bench/, and names the browser that uitest drives.
export default defineConfig({
  cacheDir: ".vite",
  optimizeDeps: { include: ["react", "react/jsx-dev-runtime", "@radix-ui/react-alert-dialog", "@radix-ui/react-checkbox"] },
  test: {
    browser: {
      enabled: true,
      headless: true,
      viewport: { width: 1280, height: 800 },
      instances: [{ browser: "chromium" }],
      provider: playwright({
        launchOptions: {
          executablePath: process.env.CHROMIUM,
          args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"],
        },
      }),
    },
  },
});
