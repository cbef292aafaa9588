package plaza.loadgen.oracle;

/** Passes every call on to a real object, and then tells of it. */
interface Spy {
    /** Gives what the caller is to get. */
    Object after(String method, Object[] arguments, Object result);

    static <T> T on(Class<T> type, T real, Spy spy) {
        return type.cast(java.lang.reflect.Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    try {
                        return spy.after(
                                method.getName(),
                                arguments == null ? new Object[0] : arguments,
                                method.invoke(real, arguments));
                    } catch (java.lang.reflect.InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
