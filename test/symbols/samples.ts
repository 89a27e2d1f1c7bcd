/** Source files by name. `⇒` gives the symbol of a line's first code, and is no part of the file. */
export const SAMPLES: Record<string, string> = {
  "store.ts": `import { a } from "./a";          ⇒ none
@Injectable()                               ⇒ class Store 2-14
export class Store<T> extends Base {        ⇒ class Store 2-14
  private size = 0;                         ⇒ class Store 2-14
  @Get({ path: "}" })                       ⇒ method Store.open 5-10
  async open(name: string): Promise<{ a: 1 }> {
    const close = () => {                   ⇒ function Store.open.close 7-9
      return /[}'"]/.test(\`\${{ a: "}" }.a}\`); ⇒ function Store.open.close 7-9
    };
  }                                         ⇒ method Store.open 5-10
  onClick = (event: Event) => {
    items.map((item) => item.id / 2);       ⇒ method Store.onClick 11-13
  };
}
export const load = async <T,>(id: T) =>    ⇒ function load 15-16
  fetch(id);                                ⇒ function load 15-16
namespace Db {
  export interface Row {
    id(): number;                           ⇒ interface Db.Row 18-20
  }
  type Id = string;                         ⇒ type Db.Id 21-21
  enum Mode { Read }                        ⇒ enum Db.Mode 22-22
}
const handlers = {                          ⇒ none
  get(): Map<string, number> {},            ⇒ method get 25-25
  put: () => {},                            ⇒ method put 26-26
};`,
  "view.tsx": `export function View() {
  const pick = <T,>(item: T) => item;       ⇒ function View.pick 2-2
  return (
    <a href="//x" onClick={() => { go(); }}>
      Don't {"}"} go // there {             ⇒ function View 1-8
      }</a>
  );
}
export default () => <br />;                ⇒ function default 9-9`,
  "store.js": `#!/usr/bin/env node
function* walk(kind) {
  switch (kind) {
    case 1:
      function inner() {}                   ⇒ function walk.inner 5-5
  }
  if (kind) /}/.test(kind)
  else done()                               ⇒ function walk 2-9
}
Store.prototype.open = function () {        ⇒ function Store.prototype.open 10-11
}
describe("store", () => {
  setUp()                                   ⇒ none
})
module.exports = class Cache {
  static #hits = () => 1                    ⇒ method Cache.#hits 16-16
}
function scan() {
  label: {
    for (;;) { break label }                ⇒ function scan 18-22
  }
}`,
  "wrapped.tsx": `const load = makeWeakCache(function* (   ⇒ function load 1-5
  { value }: Descriptor,
) {
  const check = () => value;                ⇒ function load.check 4-4
});                                         ⇒ function load 1-5
export const View = memo(React.forwardRef<A, B>((props, ref) => {
  const size = useMemo(() => 1, []);        ⇒ function View 6-8
}));
const Row = memo(function Row() {});        ⇒ function Row 9-9
const ids = rows.map((row) => row.id);      ⇒ none
const sorted = sortBy(rows, (row) => row);  ⇒ none
const { get } = create(() => {});           ⇒ none`,
  "no-semicolons.ts": `async function mock() {
  const a = await load<typeof import("a")>()       ⇒ function mock 1-18
  if (a) {
    go()                                           ⇒ function mock 1-18
  }
  const { b } = await load<typeof import("b")>()   ⇒ function mock 1-18
  const close = () => b()                          ⇒ function mock.close 7-7
  if (b)
    run(() => {})                                  ⇒ function mock 1-18
  else
    run(() => {})                                  ⇒ function mock 1-18
  const lost = () => load<typeof import("c")>()    ⇒ none
  use(load<typeof import("d")>(), { get() {} })    ⇒ none
  return {
    ...(await load<typeof import("e")>()),         ⇒ function mock 1-18
    put() {},                                      ⇒ method mock.put 16-16
  }
}
@Injectable()                                      ⇒ class Store 19-24
class Store extends mixin(Base)
  implements Opener {
  @Get()                                           ⇒ method Store.open 22-23
  open() {}
}
declare module "a" {
  global {
    interface Row {}                               ⇒ interface a.Row 27-27
  }
}`,
  "strings.py": `class Store:
    def name(self):
        return f"{s.split("(")[0]}"         ⇒ method Store.name 2-3
    def formats(self):
        a = f"{{ {n:'>#{width}x} {d["["]!r:(>9} {f"{"("}"}"
        b = rf'{s.strip('(')}' if"{" else t"{"["}"
        return F"{
n  # a " or a (
        }"                                  ⇒ method Store.formats 4-9
    def close(self, end=f"{"("}"): pass     ⇒ method Store.close 10-10
    def half_edited(self):
        return f"{n"                        ⇒ method Store.half_edited 11-12`,
  "store.py": `import os                    ⇒ none
class Store(Base):                          ⇒ class Store 2-16
    """
def hidden():                               ⇒ class Store 2-16
    """
    @property                               ⇒ method Store.open 6-14
    async def open(
        self,                               ⇒ method Store.open 6-14
    ):
# a comment                                 ⇒ method Store.open 6-14
        if self:
            def close(): pass               ⇒ function Store.open.close 12-12
        return 1 + \\
2                                           ⇒ method Store.open 6-14

    size = 0                                ⇒ class Store 2-16
if os:
\tdef größe(): pass                         ⇒ function größe 18-18`,
  "store.rs": `use std::fmt;                ⇒ none
#[derive(Debug)]                            ⇒ struct Store 2-5
pub struct Store<'a> {
    name: &'a str,                          ⇒ struct Store 2-5
}
impl<'a> fmt::Display for Store<'a> {       ⇒ impl Store 6-13
    /// Shows it.                           ⇒ impl Store 6-13
    pub(crate) fn fmt(&self) -> ! {         ⇒ method Store.fmt 8-12
        let _ = ('}', r#""}"#); /* /* } */ } */
        quote! { fn made() {} };            ⇒ method Store.fmt 8-12
        fn helper() {}                      ⇒ function Store.fmt.helper 11-11
    }
}
mod tests {
    trait Open {
        fn open(&self);                     ⇒ method tests.Open.open 16-16
    }
    macro_rules! check { () => {} }         ⇒ macro tests.check 18-18
}`,
  "store.go": `package store                ⇒ none
type (
\tStore[T any] struct {
\t\tname string                             ⇒ struct Store 3-5
\t}
\tOpener interface{ Open() }                ⇒ interface Opener 6-6
)
func (s *Store[T]) Open(v interface{}) {    ⇒ method Store.Open 8-14
\ttext := \`
}\`
\tgo func() {
\t\ttype id int                             ⇒ type Store.Open.id 12-12
\t}()                                       ⇒ method Store.Open 8-14
}
var limit = 1                               ⇒ none
func New() {}                               ⇒ function New 16-16`,
  "Store.java": `package db;                ⇒ none
public class Store<T> {                     ⇒ class Store 2-18
  Store() {}                                ⇒ method Store.Store 3-3
  @Override                                 ⇒ method Store.open 4-11
  public void open() {
    String text = """
      }""";
    run(new Runnable() {
      public void run() {}                  ⇒ method Store.open.run 9-9
    });
  }
  enum Mode {
    READ(1) { void check() {} },            ⇒ enum Store.Mode 12-16
    WRITE;
    Mode() { this.id = 1; }                 ⇒ method Store.Mode.Mode 15-15
  }
  record Row(int id) {}                     ⇒ class Store.Row 17-17
}`,
  "store.c": `#include <store.h>            ⇒ none
#define TWICE(x) \\
\t{ (x) * 2                                 ⇒ macro TWICE 2-3
typedef struct {
\tint size;                                 ⇒ struct store_t 4-6
} __packed store_t;
int store_close(void);                      ⇒ none
static int __init store_open(void __user *p) ⇒ function store_open 8-19
\t__acquires(lock)
{
#ifdef FAST
\tif (fast) {
#else
\tif (slow) {                               ⇒ function store_open 8-19
#endif
\t\tlist_for_each_entry(a, b, c) { f('}'); }
\t}
\treturn 0;                                 ⇒ function store_open 8-19
}
module_init(store_open)                     ⇒ none

SYSCALL_DEFINE2(store, int, fd, int, flags) ⇒ function SYSCALL_DEFINE2(store) 22-24
{
}
int twice(n) int n;
{ return 2 * n; }                           ⇒ function twice 25-26
#if 0
void never(void) {                          ⇒ none
#endif
static const struct ops ops __initconst = {
\t.open = store_open,                       ⇒ none
};
static void (*handler(int signal))(int) {}  ⇒ function handler 33-33`,
  "store.hpp": `namespace db::v1 {
template <typename T>                       ⇒ class db.v1.Store 2-9
class DB_EXPORT Store final : public ::Base<T> {
  Q_OBJECT
 public:
  Store() : size_{1'000} {}                 ⇒ method db.v1.Store.Store 6-6
  void close();                             ⇒ class db.v1.Store 2-9
  bool operator<(Store s) const LOCKS(mu) {} ⇒ method db.v1.Store.operator< 8-8
};
template <typename T>
void Store<T>::close() {
  auto text = R"x(})")x";                   ⇒ method db.v1.Store.close 10-14
  struct Guard { ~Guard() {} };             ⇒ struct db.v1.Store.close.Guard 13-13
}
}
extern "C" {
static inline int size(struct a *a, u32 b)
{ return 1; };                              ⇒ function size 17-18
}
TEST(Store, Opens) {                        ⇒ function TEST(Store, Opens) 20-21
}
long size() {
  struct stat st{};                         ⇒ function size 22-28
  struct sockaddr_in addr {
    AF_INET,                                ⇒ function size 22-28
  };
  struct Local { int a; } local{1};         ⇒ struct size.Local 27-27
}
struct stat *last{nullptr};                 ⇒ none
class DllExport Timer {
  struct timeval start{};                   ⇒ class Timer 30-32
};
struct DllExport Clock : Timer {};          ⇒ struct Clock 33-33`,
};
