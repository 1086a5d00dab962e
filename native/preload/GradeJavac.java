import java.io.*;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.nio.file.attribute.FileTime;
import java.util.*;
import java.util.stream.*;

/**
 * Runs javac for one submission after another, in the working folder, which holds only that submission's files. Messages
 * are framed as native/supervisor/wire.h describes. It ends on any trouble, and that build is then left to plain javac.
 */
public class GradeJavac {
  private static final int END_OF_MESSAGE = -1;
  private static final Path HERE = Paths.get("");
  private static final DataInputStream in = new DataInputStream(System.in);
  private static final DataOutputStream out = new DataOutputStream(System.out);

  public static void main(String[] none) throws Exception {
    // As javac's launcher does. Otherwise the default class path would be ours, and not the working folder.
    System.setProperty("application.home", System.getProperty("java.home"));
    // Before JDK 22, javac hands its table of names on to the next build.
    Field spareTables = Class.forName("com.sun.tools.javac.util.SharedNameTable").getDeclaredField("freelist");
    spareTables.setAccessible(true);
    Object noTables = spareTables.get(null);
    for (;;) {
      build();
      spareTables.set(null, noTables);
      for (Path path : pathsDeepestFirst()) Files.delete(path);
    }
  }

  /** Takes arguments and files. Gives the exit code, what javac printed and the files that it wrote. */
  private static void build() throws IOException {
    String[] args = new String[Integer.parseInt(takeText())];
    for (int at = 0; at < args.length; at++) args[at] = takeText();
    Map<Path, byte[]> given = new HashMap<>();
    for (int left = Integer.parseInt(takeText()); left > 0; left--) {
      String name = takeText();
      Path path = Paths.get(name);
      FileTime modified = FileTime.fromMillis(Long.parseLong(takeText()));
      given.put(path, take());
      Files.createDirectories(Paths.get(name.substring(0, name.lastIndexOf('/') + 1)).toAbsolutePath());
      if (!name.endsWith("/")) Files.setLastModifiedTime(Files.write(path, given.get(path)), modified);
    }

    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    String encoding = System.getProperty("native.encoding", System.getProperty("file.encoding"));
    int code;
    try (PrintWriter writer = new PrintWriter(new OutputStreamWriter(printed, encoding))) {
      code = com.sun.tools.javac.Main.compile(args, writer);
    }
    // 1 is for errors in the code. After a crash, or with no memory left, this JVM cannot be trusted.
    if (code > 1) System.exit(code);

    put(String.valueOf(code));
    put(printed.toByteArray());
    for (Path path : pathsDeepestFirst()) {
      if (Files.isDirectory(path)) continue;
      byte[] content = Files.readAllBytes(path);
      if (Arrays.equals(content, given.get(path))) continue;
      put(path.toString());
      put(content);
    }
    out.writeInt(END_OF_MESSAGE);
    out.flush();
  }

  private static List<Path> pathsDeepestFirst() throws IOException {
    try (Stream<Path> paths = Files.walk(HERE)) {
      return paths.skip(1).sorted(Comparator.reverseOrder()).collect(Collectors.toList());
    }
  }

  private static byte[] take() throws IOException {
    byte[] field = new byte[Integer.reverseBytes(in.readInt())];
    in.readFully(field);
    return field;
  }

  private static String takeText() throws IOException {
    return new String(take(), StandardCharsets.UTF_8);
  }

  private static void put(byte[] field) throws IOException {
    out.writeInt(Integer.reverseBytes(field.length));
    out.write(field);
  }

  private static void put(String text) throws IOException {
    put(text.getBytes(StandardCharsets.UTF_8));
  }
}
