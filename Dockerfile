# Any image with glibc and libstdc++, and with Python 3.11 or later as `python`.
ARG BASE=python:3.11-slim

FROM ${BASE} AS build
# For OpenSpiel's games too: --build-arg EXTRAS=postgres,openspiel
ARG EXTRAS=postgres
COPY . /source
# The pins stay in the image, so that a plugin can be installed under them.
RUN python -m venv /opt/turnhall \
    && cp /source/constraints.txt /opt/turnhall/ \
    && /opt/turnhall/bin/pip install --no-cache-dir \
        --constraint /opt/turnhall/constraints.txt "/source[${EXTRAS}]"

FROM ${BASE}
COPY --from=build /opt/turnhall /opt/turnhall
RUN install -d -o 10001 -g 10001 /data
# By default the bots' workers would follow the host's cores, and not the container's share of them.
ENV PATH=/opt/turnhall/bin:${PATH} \
    TURNHALL_LISTEN=0.0.0.0:50051 \
    TURNHALL_HTTP=0.0.0.0:8080 \
    TURNHALL_STORE=/data/turnhall.db \
    TURNHALL_BOT_WORKERS=1
# A number, because Kubernetes cannot tell from a name that the user is not root.
USER 10001:10001
WORKDIR /data
# A base that lacks a library should fail here, and not at the first start.
RUN turnhall serve --help > /dev/null
EXPOSE 50051 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["python", "-c", "\
import http.client, os, sys; \
port = os.environ['TURNHALL_HTTP'].rpartition(':')[2]; \
server = http.client.HTTPConnection('127.0.0.1', int(port)); \
server.request('GET', '/readyz'); \
sys.exit(server.getresponse().status != 200)"]
ENTRYPOINT ["turnhall"]
CMD ["serve"]
