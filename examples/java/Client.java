import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

/** A client of the Seaflower and Seastar protocols, which prints the text of what an XPath finds. */
public class Client implements AutoCloseable {
    private static final String USAGE = """
        usage: java Client.java crawl HOST:PORT XPATH URL
               java Client.java pages HOST:PORT XPATH URL SCRIPT COUNT
               java Client.java fetch HOST:PORT XPATH URL
               java Client.java parse HOST:PORT XPATH < page.html""";
    private static final PrintStream OUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);

    private final Socket socket;
    private final InputStream in;

    public Client(String address) throws IOException {
        int colon = address.lastIndexOf(':');
        socket = new Socket(address.substring(0, colon), Integer.parseInt(address.substring(colon + 1)));
        in = new BufferedInputStream(socket.getInputStream());
    }

    /** Seaflower: one page, after its scripts have run. */
    public Document crawl(String url) throws Exception {
        send("get " + url, "wait-time: 0");
        return receiveUntilClosed();
    }

    /** Seaflower: a GET or EXEC line, with the page kept for the next. */
    public Document andContinue(String line) throws Exception {
        send(line, "continue");
        return xml(in.readNBytes(Integer.parseInt(receiveHead().get("content-length"))));
    }

    /** Seastar: one page, as it was served. */
    public Document fetch(String url) throws Exception {
        send("FETCH " + url);
        return receiveUntilClosed();
    }

    /** Seastar: HTML in UTF-8. */
    public Document parse(byte[] html) throws Exception {
        send("PARSE " + html.length);
        socket.getOutputStream().write(html);
        return receiveUntilClosed();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private void send(String... lines) throws IOException {
        socket.getOutputStream().write((String.join("\r\n", lines) + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
    }

    private Document receiveUntilClosed() throws Exception {
        receiveHead();
        return xml(in.readAllBytes());
    }

    private Map<String, String> receiveHead() throws IOException {
        String status = receiveLine();
        if (!status.split(" ")[1].equals("200")) {
            throw new IOException(status);
        }
        Map<String, String> headers = new HashMap<>();
        for (String line = receiveLine(); !line.isEmpty(); line = receiveLine()) {
            String[] field = line.split(":", 2);
            headers.put(field[0].toLowerCase(Locale.ROOT), field[1].trim());
        }
        return headers;
    }

    /** Not through a Reader, which would read ahead into the body, whose length counts bytes. */
    private String receiveLine() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("the server closed the connection");
            }
            line.write(next);
        }
        return line.toString(StandardCharsets.UTF_8).strip();
    }

    private static Document xml(byte[] body) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
        factory.setNamespaceAware(true);
        return factory.newDocumentBuilder().parse(new ByteArrayInputStream(body));
    }

    private static void print(Document page, String xpath) throws Exception {
        NodeList nodes = (NodeList) XPathFactory.newInstance().newXPath().evaluate(xpath, page, XPathConstants.NODESET);
        for (int index = 0; index < nodes.getLength(); index++) {
            OUT.println(nodes.item(index).getTextContent());
        }
    }

    public static void main(String[] args) throws Exception {
        Map<String, Integer> wordCounts = Map.of("crawl", 4, "pages", 6, "fetch", 4, "parse", 3);
        if (args.length == 0 || wordCounts.getOrDefault(args[0], 0) != args.length) {
            System.err.println(USAGE);
            System.exit(2);
        }
        String xpath = args[2];
        try (Client client = new Client(args[1])) {
            switch (args[0]) {
                case "crawl" -> print(client.crawl(args[3]), xpath);
                case "fetch" -> print(client.fetch(args[3]), xpath);
                case "parse" -> print(client.parse(System.in.readAllBytes()), xpath);
                default -> {
                    for (int page = 0; page < Integer.parseInt(args[5]); page++) {
                        print(client.andContinue(page == 0 ? "get " + args[3] : "exec " + args[4]), xpath);
                    }
                }
            }
        } catch (IOException error) {
            System.err.println(error.getMessage());
            System.exit(1);
        }
    }
}
