package tilejudge;

import java.io.IOException;
import java.io.InputStream;

/** Standard input a line at a time, as a terminal gives it. Otherwise the first Scanner would take every line. */
public class TypedInput extends InputStream {
  public static final InputStream IN = new TypedInput();

  public int read() throws IOException {
    return System.in.read();
  }

  public int read(byte[] bytes, int offset, int length) throws IOException {
    int count = 0;
    for (int next = 0; count < length && next != '\n'; bytes[offset + count++] = (byte) next) {
      if ((next = read()) < 0) return count > 0 ? count : -1;
    }
    return count;
  }
}
