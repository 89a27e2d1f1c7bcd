import { makeRepo, type Tree } from "../support/index.ts";

export const SAMPLE: Tree = {
  "README.md": "# Shop\n\nA shop with a cart, a session store and retries.\n",
  "docs/network.md": "# Retries\n\nA failed request is retried with an exponential backoff.\n",
  "src/cart.ts": [
    'import { SessionStore } from "./session-store";',
    "",
    "export class Cart {",
    "  add(item: Item) {",
    "    this.items.push(item);",
    "  }",
    "",
    "  /** Takes a coupon's discount off the total price. */",
    "  redeem(coupon: Coupon) {",
    "    this.total -= coupon.discount;",
    "  }",
    "}",
    "",
  ].join("\n"),
  "src/session-store.ts":
    "export class SessionStore {\n  expire(id: string) {\n    this.rows.delete(id);\n  }\n}\n",
  "src/main.ts":
    "const store = new SessionStore();\nstore.expire(first);\nconst other = new SessionStore();\n",
  "src/net/client.py": [
    "def connect(host):",
    "    return Socket(host)",
    "",
    "def send(request):",
    "    # Retry a failed request, with exponential backoff.",
    "    for attempt in range(5):",
    "        sleep(2 ** attempt)",
    "",
  ].join("\n"),
  "src/net/codec.py":
    "def encode(frame):\n    return frame.raw\n\ndef decode(frame):\n    return frame.body[0]\n",
  "src/disk/codec.py":
    "def encode(frame):\n    return frame.raw\n\ndef decode(frame):\n    return frame.body[0]\n",
  "src/queue.zig":
    "const limit = 4;\n\n// Evicts the oldest message when the mailbox overflows.\nfn evict() void {}\n",
  "src/i18n.rb": "# Проверка пароля\n# 用户登录验证\n",
  "tests/test_client.py":
    "def test_send():\n    # A failed request is retried with exponential backoff.\n    send(request)\n",
};

export const sampleRepo = (more: Tree = {}) => makeRepo({ ...SAMPLE, ...more });
