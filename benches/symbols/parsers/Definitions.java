import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.util.*;
import javax.tools.*;

/** Reads file names, and prints each file's definitions as a line of JSON. */
class Definitions {
  public static void main(String[] arguments) throws Exception {
    var compiler = ToolProvider.getSystemJavaCompiler();
    var files = compiler.getStandardFileManager(null, null, java.nio.charset.StandardCharsets.UTF_8);
    for (var paths = new Scanner(System.in); paths.hasNextLine(); ) {
      var errors = new DiagnosticCollector<JavaFileObject>();
      var source = files.getJavaFileObjects(paths.nextLine());
      var task = (JavacTask) compiler.getTask(null, files, errors, List.of("-proc:none"), null, source);
      var unit = task.parse().iterator().next();
      var found = definitions(unit, Trees.instance(task).getSourcePositions());
      System.out.println(errors.getDiagnostics().isEmpty() ? found : null);
    }
  }

  static List<String> definitions(CompilationUnitTree unit, SourcePositions positions) {
    var found = new ArrayList<String>();
    var fields = new HashSet<Tree>();
    var lines = unit.getLineMap();
    new TreeScanner<Void, String>() {
      @Override
      public Void visitClass(ClassTree tree, String prefix) {
        var name = tree.getSimpleName().toString();
        fields.addAll(tree.getMembers());
        return super.visitClass(tree, name.isEmpty() ? prefix : add(prefix + name, tree));
      }

      @Override
      public Void visitMethod(MethodTree tree, String prefix) {
        var name = tree.getReturnType() == null ? prefix.replaceAll(".*?([^.]+)\\.$", "$1") : tree.getName();
        return super.visitMethod(tree, add(prefix + name, tree));
      }

      @Override
      public Void visitVariable(VariableTree tree, String prefix) {
        if (fields.contains(tree)) {
          long line = lines.getLineNumber(positions.getStartPosition(unit, tree));
          found.add("[\"%s\",%d,0,%d,true]".formatted(tree.getName(), line, line));
        }
        return super.visitVariable(tree, prefix);
      }

      String add(String name, Tree tree) {
        long start = positions.getStartPosition(unit, tree);
        long line = lines.getLineNumber(start);
        long endLine = lines.getLineNumber(positions.getEndPosition(unit, tree) - 1);
        found.add("[\"%s\",%d,%d,%d]".formatted(name, line, start - lines.getStartPosition(line), endLine));
        return name + ".";
      }
    }.scan(unit, "");
    return found;
  }
}
