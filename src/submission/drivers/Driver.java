package tilejudge;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/**
 * Calls a student's Java code as a plan says. src/core/plan.ts describes plans and results. It uses no lambda and no +
 * on strings, since the first of either takes the JVM some 20 ms.
 */
public class Driver {
  /** The program's classes, the likeliest first. */
  private static final String[] CLASSES = {__SETTINGS__};
  private static final Object UNFIT = new Object();

  private static final List<String[]> lines = new ArrayList<>();
  private static final Map<String, Object> known = new HashMap<>();
  private static String show;

  /** The code does not define a name. */
  private static class Missing extends Exception {
    Missing(String name) { super(name); }
  }

  public static void main(String[] arguments) throws Throwable {
    BufferedReader plan = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    show = plan.readLine().split("\t", -1)[2];
    for (String line; (line = plan.readLine()) != null; ) lines.add(line.split("\t", -1));
    if (arguments.length > 0) System.setOut(new PrintStream(new OutputStream() { public void write(int ignored) {} }));
    try (Writer results = new OutputStreamWriter(new FileOutputStream("tilejudge-result.txt"), "UTF-8")) {
      for (String[] line : lines) {
        if (!line[0].equals("result")) continue;
        String record = recordOf(line);
        results.append('\u001e').append(record);
        if (record.startsWith("missing\n") || record.equals("solvable\nfalse")) break;
      }
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    }
    System.out.flush();
    System.exit(0);
  }

  private static String recordOf(String[] result) throws Exception {
    for (int choice = 2; ; choice++) {
      try {
        return result[1].concat("\n").concat(textOf(valueOf(result[choice])));
      } catch (Missing missing) {
        if (choice == result.length - 1) return "missing\n".concat(missing.getMessage());
      }
    }
  }

  private static Object valueOf(String index) throws Exception {
    String[] step = lines.get(Integer.parseInt(index));
    String kind = step[0], text = step[1];
    switch (kind) {
      case "tiles": return tilesOf(text);
      case "number": return Integer.valueOf(text);
      case "text": return text.replace('\u001f', '\n');
      case "constant": return text.equals("null") ? null : Boolean.valueOf(text);
      case "rows":
        String[] written = text.split(";");
        int[][] rows = new int[written.length][];
        for (int row = 0; row < rows.length; row++) rows[row] = tilesOf(written[row]);
        return rows;
      default:
        if (known.containsKey(index)) return known.get(index);
        List<Object> operands = new ArrayList<>();
        for (int place = 2; place < step.length; place++) operands.add(valueOf(step[place]));
        List<Object> passed = kind.equals("call") || kind.equals("method") ? operands : null;
        boolean isFree = kind.equals("name") || kind.equals("call");
        known.put(index, isFree ? free(text, passed) : member(operands.remove(0), text, passed));
        return known.get(index);
    }
  }

  private static int[] tilesOf(String text) {
    String[] words = text.split(",");
    int[] tiles = new int[words.length];
    for (int cell = 0; cell < tiles.length; cell++) tiles[cell] = Integer.parseInt(words[cell]);
    return tiles;
  }

  /** A class, a new object of one, or a method of any. `operands` is null where nothing is called. */
  private static Object free(String name, List<Object> operands) throws Exception {
    List<Class<?>> types = new ArrayList<>();
    for (String type : CLASSES) types.add(Class.forName(type, false, Driver.class.getClassLoader()));
    for (int next = 0; next < types.size(); next++) {
      Class<?> type = types.get(next);
      if (type.getSimpleName().equals(name)) return operands == null ? type : create(type, operands);
      types.addAll(Arrays.asList(type.getDeclaredClasses()));
    }
    for (Class<?> type : operands == null ? new ArrayList<Class<?>>() : types) {
      for (Method method : type.getDeclaredMethods()) {
        Object[] fitted = method.getName().equals(name) ? fit(operands, method) : null;
        if (fitted == null) continue;
        return method.invoke(Modifier.isStatic(method.getModifiers()) ? null : create(type, new ArrayList<>()), fitted);
      }
    }
    throw new Missing(name);
  }

  private static Object create(Class<?> type, List<Object> given) throws Exception {
    List<Object> operands = new ArrayList<>(given);
    boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    if (isInner) operands.add(0, create(type.getEnclosingClass(), new ArrayList<>()));
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      Object[] fitted = fit(operands, constructor);
      if (fitted != null) return constructor.newInstance(fitted);
    }
    throw new Missing(type.getSimpleName().concat(" with such arguments"));
  }

  /** A search that finds nothing returns null, and so does all that is asked of that. */
  private static Object member(Object owner, String name, List<Object> operands) throws Exception {
    if (owner == null) return null;
    Class<?> own = owner instanceof Class ? (Class<?>) owner : owner.getClass();
    for (Class<?> type = own; type != null; type = type.getSuperclass()) {
      for (Field field : operands == null ? type.getDeclaredFields() : new Field[0]) {
        if (!field.getName().equals(name)) continue;
        field.setAccessible(true);
        return field.get(owner);
      }
      // The second list has what interfaces give. A private method is a helper that happens to have the name.
      if (operands == null) continue;
      for (Method[] methods : new Method[][] {type.getDeclaredMethods(), type.getMethods()}) {
        for (Method method : methods) {
          boolean isMeant = method.getName().equals(name) && !Modifier.isPrivate(method.getModifiers());
          Object[] fitted = isMeant ? fit(operands, method) : null;
          if (fitted != null) return method.invoke(owner, fitted);
        }
      }
    }
    throw new Missing(name);
  }

  /** The operands as the parameters want them, or null if they do not fit. */
  private static Object[] fit(List<Object> operands, Executable callee) {
    Class<?>[] types = callee.getParameterTypes();
    if (types.length != operands.size()) return null;
    Object[] fitted = new Object[types.length];
    for (int place = 0; place < types.length; place++) {
      fitted[place] = convert(operands.get(place), types[place]);
      if (fitted[place] == UNFIT) return null;
    }
    if (callee.getDeclaringClass().getClassLoader() != null) callee.setAccessible(true);
    return fitted;
  }

  private static Object convert(Object value, Class<?> type) {
    if (value == null) return type.isPrimitive() ? UNFIT : null;
    if (type.isInstance(value) || (value instanceof Boolean && type == boolean.class)) return value;
    if (value instanceof Integer && type == byte.class) return ((Integer) value).byteValue();
    if (value instanceof Integer && type == short.class) return ((Integer) value).shortValue();
    if (value instanceof Integer) return type == int.class || type == long.class ? value : UNFIT;
    if (!value.getClass().isArray() || !(type.isArray() || type.isAssignableFrom(ArrayList.class))) return UNFIT;
    List<Object> items = new ArrayList<>();
    for (int place = 0; place < Array.getLength(value); place++) {
      Object item = Array.get(value, place);
      Class<?> inList = item instanceof Integer ? Integer.class : List.class;
      items.add(convert(item, type.isArray() ? type.getComponentType() : inList));
    }
    if (items.contains(UNFIT) || !type.isArray()) return items.contains(UNFIT) ? UNFIT : items;
    Object array = Array.newInstance(type.getComponentType(), items.size());
    for (int place = 0; place < items.size(); place++) Array.set(array, place, items.get(place));
    return array;
  }

  private static String textOf(Object value) throws Exception {
    boolean isWord = value instanceof Character || value instanceof CharSequence || value instanceof Enum;
    if (value == null || value instanceof Number || value instanceof Boolean || isWord) return String.valueOf(value);
    StringJoiner items = new StringJoiner(", ", "[", "]");
    if (value.getClass().isArray()) {
      for (int place = 0; place < Array.getLength(value); place++) items.add(textOf(Array.get(value, place)));
    } else if (value instanceof Iterable) {
      for (Object item : (Iterable<?>) value) items.add(textOf(item));
    } else {
      if (!show.isEmpty()) return textOf(member(value, show, new ArrayList<>()));
      return "\n".concat(value.toString()).concat("\n");
    }
    return items.toString();
  }
}
