/* Built from clients/web. Third-party licences: licences.txt */
var k,at,Mn,j,Ie,_e,it,he,st,Fe,Le,Sn,oe=Symbol.for("pv"),ve={},be=[],En=/^m(i|n|o|s|text|space)$/,ct=Array.isArray,Re=be.slice,Z=Object.assign;function K(e){e&&e.parentNode&&e.remove()}function lt(e,t,n){var o,a,r,i={},s=arguments.length;for(r in t)r=="key"?o=t[r]:r=="ref"&&typeof e!="function"?a=t[r]:i[r]=t[r];return s>2&&(i.children=s>3?Re.call(arguments,2):n),ne(e,i,o,a,null)}function ne(e,t,n,o,a){var r={type:e,props:t,key:n,ref:o,__k:null,__:null,__b:0,__e:null,__c:null,constructor:oe,__v:a||++at,__i:-1,__u:0};return!a&&k.vnode&&k.vnode(r),r}function P(e){return e.children}function me(e,t){this.props=e,this.context=t,this.__g=0}function W(e,t){if(t!=null){for(var n;t<e.__k.length;t++)if((n=e.__k[t])&&n.__e)return n.__e;if(typeof e.type!="function"||e.props.__P)return null}return e.__&&W(e.__,e.__i+1)}function ot(e){(8&e.__g||(e.__g|=8,j.push(e),_e++))&&Ie==k.debounceRendering||((Ie=k.debounceRendering)||queueMicrotask)(dt)}function dt(){try{for(var e,t,n,o,a,r,i,s=1;j.length;)if(k.__k&&k.__k(),j.length>s&&j.sort(it),e=j.shift(),s=j.length,e&&8&e.__g&&(a=e.__P)&&(o=(t=e.__v).__e,r=[],i=[],(n=Z({constructor:oe},t)).__v=t.__v+1,k.vnode&&k.vnode(n),Be(a,n,t,e.__n,a.namespaceURI,32&t.__u?[o]:null,r,o||W(t),32&t.__u,i),n.__v=t.__v,n.__.__k[n.__i]=n,ht(r,n,i),t.__=t.__e=null,n.__e!=o))for(;(n=n.__)&&n.__c&&!n.props.__P;)n.__e=null,n.__k.some(function(d){return d&&(n.__e=d.__e)})}finally{(_e=j.length)&&(Ie||queueMicrotask)(dt)}}function ut(e,t,n,o,a,r,i,s,d,p,l){var m,f,u,h,_,v,y,g=o.__k||be;for(ct(t)||(t=[t]),d=Pn(n,t,g,d,v=t.length),m=0;m<v;m++)(u=n.__k[m])!=null&&(f=~u.__i&&g[u.__i]||ve,u.__i=m,y=Be(e,u,f,a,r,i,s,d,p,l),h=u.__e,(f.ref!=u.ref||8&f.__u)&&(f.ref&&He(f.ref,null,u,f),u.ref&&l.push(u.ref,u.__c||h,u)),_=_||h,!(4&u.__u)||u.__v&&d&&d==f.__e&&typeof u.type=="function"?typeof u.type=="function"&&y!==void 0?d=y:h&&(d=h.nextSibling):d=pt(u,d,e,!f.__v),f.__&&(f.__=f.__e=null),u.__u&=-21);return n.__e=_,d}function Pn(e,t,n,o,a){var r,i,s,d,p,l,m,f,u,h=n.length,_=h,v=0,y=0,g=e.__k=Array(a);for(r=0;r<a;r++)(i=t[r])!=null&&typeof i!="boolean"&&typeof i!="function"?(typeof i!="object"||i.constructor===String?i=g[r]=ne(null,i):ct(i)?i=g[r]=ne(P,{children:i}):i.constructor===oe&&i.__b?i=g[r]=ne(i.type,i.props,i.key,i.ref,i.__v):g[r]=i,d=r+v,i.__=e,i.__b=e.__b+1,s=null,~(p=i.__i=Tn(i,n,d,_))&&(_--,(s=n[p])&&(s.__u|=2)),s&&s.__v?(i.__u|=16,p==d-1?v--:p==d+1?v++:p!=d&&(p>d?v--:v++,y=1)):(~p||(a>h?v--:a<h&&v++),typeof i.type!="function"&&(i.__u|=4))):g[r]=null;if(y){for(l=[],m=[],r=0;r<a;r++)if((i=g[r])&&16&i.__u){for(v=0,f=l.length;v<f;)l[u=v+f>>1]<i.__i?v=u+1:f=u;l[v]=i.__i,m[r]=v+1}for(v=l.length;r--;)m[r]&&(m[r]==v?v--:g[r].__u|=4)}if(_)for(r=0;r<h;r++)!(s=n[r])||2&s.__u||(s.__e==o&&(o=W(s)),Ne(s,s));return o}function pt(e,t,n,o){var a,r,i,s,d;if(typeof e.type=="function"){if(e.props.__P)return t;if(a=e.__k)for(r=0;r<a.length;r++)(i=a[r])&&(i.__=e,t=pt(i,t,n,!1));return t}for(t&&!t.parentNode&&(t=W(e))&&!t.parentNode&&(t=null),s=e.__e,d=t;d&&d.nodeType==8;)d=d.nextSibling;for(s!=d&&(!o&&n.moveBefore&&s.parentNode?n.moveBefore(s,t):n.insertBefore(s,t||null)),t=s;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s"););return t}function Tn(e,t,n,o){var a,r=e.key,i=e.type,s=t[n],d=s&&!(2&s.__u);if(s===null&&r==null||d&&r==s.key&&i==s.type)return n;if(o>(d?1:0)){for(a=n-1;a>=0;a--)if((s=t[a])&&!(2&s.__u)&&r==s.key&&i==s.type)return a;for(a=n+1;a<t.length;a++)if((s=t[a])&&!(2&s.__u)&&r==s.key&&i==s.type)return a}return-1}function rt(e,t,n){n==null&&(n=""),t[0]=="-"?e.setProperty(t,n):e[t]=n}function fe(e,t,n,o,a){var r,i;if(t=="style")if(typeof n=="string")e.style.cssText=n;else{if(typeof o=="string"&&(e.style.cssText=o=""),o)for(t in o)n&&t in n||rt(e.style,t);if(n)for(t in n)o&&n[t]===o[t]||rt(e.style,t,n[t])}else if(t[0]=="o"&&t[1]=="n")typeof n!="function"&&(n=null),(e.__e||(e.__e={}))[t]=n,n&&typeof o=="function"||(i=Le[t]||(Le[t]=Cn(t)),(e.__a||(e.__a={}))[t]=Fe,r=t!=(t=t.replace(st,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),n?e.addEventListener(t,i,r):e.removeEventListener(t,i,r));else{if(a=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="height"&&t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=n??"")}catch{}if(typeof n=="function")return;n==null||n===!1&&t[4]!="-"?e.removeAttribute(t):e.setAttribute(t,t=="popover"&&n==1?"":n)}}function Cn(e){return function(t){var n=this.__e;if(n){if(n=n[e],t[he]==null)t[he]=Fe++;else if(t[he]<this.__a[e])return;return n(k.event?k.event(t):t)}}}function Be(e,t,n,o,a,r,i,s,d,p){var l,m,f,u,h,_,v,y,g,b,x,E,w,M,S,I,L,H,z=t.type;if(t.constructor!==oe)return null;128&n.__u&&(d=32&n.__u,l=n.__c.__z)&&(t.__u|=d,m=r=[],l.nodeType==8?s=ge(l,r):r.push(l),s=r[0]||s),(l=k.__b)&&l(t);e:if(typeof z=="function"){f=i.length;try{if(y=t.props,g=(l=z.prototype)&&l.render,b=(l=z.contextType)&&o[l.__c],x=l?b?b.props.value:l.__:o,(u=n.__c)?(t.__c=u,2&u.__g&&(u.__g|=1)):(g?t.__c=u=new z(y,x):(t.__c=u=new me(y,x),u.constructor=z,u.render=On),b&&b.sub(u),u.state||(u.state={}),u.__n=o,u.__g|=8,u.__h=[],u.__k=[]),g&&(u.__s||(u.__s=u.state),z.getDerivedStateFromProps&&(u.__s==u.state&&(u.__s=Z({},u.__s)),Z(u.__s,z.getDerivedStateFromProps(y,u.__s)))),h=u.props,_=u.state,u.__v=t,n.__c){if(y!==h&&g&&!z.getDerivedStateFromProps&&u.componentWillReceiveProps&&u.componentWillReceiveProps(y,x),t.__v==n.__v&&!(8&u.__g)||!(4&u.__g)&&u.shouldComponentUpdate&&u.shouldComponentUpdate(y,u.__s,x)===!1){t.__v!=n.__v&&(u.props=y,u.state=u.__s,u.__g&=-9),t.__e=n.__e,t.__k=n.__k,t.__k.some(function($){$&&($.__=t)}),be.push.apply(u.__h,u.__k),u.__k=[],u.__h.length&&i.push(u),s=W(n);break e}u.componentWillUpdate&&u.componentWillUpdate(y,u.__s,x),g&&u.componentDidUpdate&&u.__h.push(function(){u.componentDidUpdate(h,_,v)})}else g&&!z.getDerivedStateFromProps&&u.componentWillMount&&u.componentWillMount(),g&&u.componentDidMount&&u.__h.push(u.componentDidMount);u.context=x,u.props=y,u.__P=e,u.__g&=-5,E=k.__r,w=g?1:25;do u.__g&=-9,E&&E(t),l=u.render(u.props,u.state=u.__s,u.context);while(8&u.__g&&--w);g&&(be.push.apply(u.__h,u.__k),u.__k=[]),u.state=u.__s,u.getChildContext&&(o=Z({},o,u.getChildContext())),g&&n.__c&&u.getSnapshotBeforeUpdate&&(v=u.getSnapshotBeforeUpdate(h,_)),M=l&&l.type===P&&l.key==null?l.props.children:l,y.__P&&(l=s,a=(e=y.__P).namespaceURI,d=r=null,n.props&&n.props.__P!=e&&(n.__k.some(function($){$&&Ne($,$)}),n.__k=null),s=n.__k&&W(n,0)),s=ut(e,M,t,n,o,a,r,i,s,d,p),y.__P&&(t.__e=null,s=l),t.__u&=-161,m&&m.some(K),u.__h.length&&i.push(u),1&u.__g&&(u.__g&=-4)}catch($){if(i.length=f,t.__v=null,d||r)if($&&$.then){if(t.__u|=128|d,r){for(~(L=r.indexOf(s||void 0))||(L=r.length);(H=r[L-1])&&H.nodeType==8;)L--;for(;L<r.length;L++)if(H=r[L])if(r[L]=null,S){if(H==I)break}else{if(H.nodeType!=8)break;H.data.startsWith("$s")&&(I=ge(S=H))}}if(!S){for(;s&&s.nodeType==8&&s.nextSibling;)s=s.nextSibling;S=s}(l=ge(S=t.__c.__z||(t.__c.__z=S)))?(t.__e=S,s=l):t.__e=s,s=s&&s.nextSibling}else r&&r.some(K);else t.__e=n.__e;t.__k||(t.__k=n.__k||[]),t.__k.some(function(te){te&&(te.__=t)}),$&&$.then||ft(t),(l=n.__c)&&l.__v!=t&&((t.__c=l).__v=t),k.__e($,t,n)}}else s=t.__e=$n(n.__e,t,n,o,a,r,i,d,p,e);return(l=k.diffed)&&l(t),s}function ge(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var n=1;e=e.nextSibling;){if(e.nodeType==8){if(e.data.startsWith("$s"))n++;else if(e.data.startsWith("/$s")&&!--n)return e}t&&t.push(e)}}function ft(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some(ft))}function ht(e,t,n){for(var o=0;o<n.length;)He(n[o++],n[o++],n[o++]);k.__c&&k.__c(t,e),e.some(function(a){try{e=a.__h,a.__h=[],e.some(function(r){r.call(a)})}catch(r){k.__e(r,a.__v)}})}function $n(e,t,n,o,a,r,i,s,d,p){var l,m,f,u,h,_,v,y,g=n.props||ve,b=t.props,x=t.type;if(x=="svg"?a="http://www.w3.org/2000/svg":x=="math"?a="http://www.w3.org/1998/Math/MathML":a||(a="http://www.w3.org/1999/xhtml"),r){for(l=0;l<r.length;l++)if((h=r[l])&&(x?h.localName==x:h.nodeType==3)){e=h,r[l]=null;break}}if(!e){if(y=p.ownerDocument||document,!x)return y.createTextNode(b);e=y.createElementNS(a,x,b.is?b:p),s&&(k.__m&&k.__m(t,r),s=!1),r=null}if(x){if(p=x=="template"&&e.content||e,r=x=="textarea"&&b.defaultValue!=null?null:r&&Re.call(p.childNodes),!s&&r)for(g={},l=0;l<e.attributes.length;l++)g[(h=e.attributes[l]).name]=h.value;for(l in g)h=g[l],l=="dangerouslySetInnerHTML"?f=h:l=="children"||l in b||l=="value"&&"defaultValue"in b||l=="checked"&&"defaultChecked"in b||fe(e,l,null,h,a);for(l in b)h=b[l],l=="children"?u=h:l=="dangerouslySetInnerHTML"?m=h:l=="value"?_=h:l=="checked"?v=h:s&&typeof h!="function"||g[l]===h||fe(e,l,h,g[l],a);m?(s||f&&(m.__html==f.__html||m.__html==e.innerHTML)||(e.innerHTML=m.__html),t.__k=[]):(f&&(e.textContent=""),(x=="foreignObject"||a=="http://www.w3.org/1998/Math/MathML"&&En.test(x))&&(a="http://www.w3.org/1999/xhtml"),ut(p,u,t,n,o,a,r,i,r?r[0]:n.__k&&W(n,0),s,d),r&&r.some(K)),s&&x!="textarea"||(l="value",x=="progress"&&_==null?e.removeAttribute(l):_==null||_===e[l]&&(x!="progress"||_)||fe(e,l,_,g[l],a),l="checked",v!=null&&v!=e[l]&&fe(e,l,v,g[l],a))}else g===b||s&&e.data==b||(e.data=b);return e}function He(e,t,n,o){try{typeof e=="function"?t?t.__x=e(t)||1:o&&(o=o.__c||o.__e)&&(t=o.__x)&&(o.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(a){k.__e(a,n)}}function Ne(e,t,n){var o,a,r,i;if(k.unmount&&k.unmount(e),!(o=e.ref)||o.current&&o.current!=e.__e||He(o,null,t,e),o=e.__c){if(o.componentWillUnmount)try{o.componentWillUnmount()}catch(s){k.__e(s,t)}o.__P=o.__n=null}if(o=e.__k)for(i=0;i<o.length;i++)o[i]&&Ne(o[i],t,typeof e.type!="function"||n&&!e.props.__P);n||((o=e.__c)&&(o=o.__z)&&(a=ge(o,r=[]))&&(o==e.__e&&r.some(K),K(a),K(o)),K(e.__e)),e.__e=e.__c=e.__=null}function On(e,t,n){return this.constructor(e,n)}function mt(e,t){var n,o,a,r;k.__&&k.__(e,t),t.nodeType==9&&(t=t.documentElement),o=(n=e&&32&e.__u)?null:t.__k,t.__k=ne(P,{children:[e]}),a=[],r=[],Be(t,t.__k,o||ve,ve,t.namespaceURI,o?null:t.firstChild?Re.call(t.childNodes):null,a,o?o.__e:t.firstChild,n,r),ht(a,t.__k,r),t.__k.props.children=null}k={__e:function(e,t,n,o){for(var a,r,i;t=t.__;)if((a=t.__c)&&(t=a.__v)&&!(1&a.__g)){a.__g|=4;try{if((i=(r=a.constructor)&&r.getDerivedStateFromError)&&a.setState(r.getDerivedStateFromError(e)),a.componentDidCatch&&(a.componentDidCatch(e,o||{}),i=1),i&&8&a.__g)return void(a.__g|=2)}catch(s){e=s}}throw _e=0,e}},at=0,Mn=function(e){return e!=null&&e.constructor===oe},me.prototype.setState=function(e,t){var n=this.__s;n&&n!=this.state||(n=this.__s=Z({},this.state)),typeof e=="function"&&(e=e(Z({},n),this.props)),e&&(Z(n,e),this.__v&&(t&&this.__k.push(t),ot(this)))},me.prototype.forceUpdate=function(e){this.__v&&(this.__g|=4,e&&this.__h.push(e),ot(this))},me.prototype.render=P,j=[],_e=0,it=function(e,t){return e.__v.__b-t.__v.__b},he=Symbol(),st=/(PointerCapture)$|Capture$/i,Fe=0,Le={},Sn=0;var kt,O,gt,qe=Object.is,ye=0,Mt=[],xe=[],T=k,_t=T.__r,vt=T.diffed,bt=T.__c,yt=T.unmount;function we(e){var t=kt++;T.__h&&T.__h(O,t,ye||e),ye=0;var n=O.__H||(O.__H={__:[],__h:[]});return n.__[t]||(n.__[t]={})}function G(e){return ye=1,zn(Tt,e)}function zn(e,t,n){var o,a=we(2);return a.t=e,a.__c||(a.__=[n?n(t):Tt(void 0,t),function(r){var i=(a.__N||a.__)[0],s=a.t(i,r);qe(i,s)||(a.__N=[s,a.__[1]],a.__c.setState({}))}],a.__c=O,O.__f||(O.__f=!0,O.shouldComponentUpdate=(o=O.shouldComponentUpdate,function(r,i,s){var d=this.__H;if(!d)return!0;var p=!1,l=this.props!=r;if(d.__.some(function(f){f.__N&&(p=!0,qe(f.__[0],f.__N[0])||(l=!0))}),o){var m=o.call(this,r,i,s);return p?m||l:m}return!p||l}))),a.__}function ke(e,t){var n=we(4);!T.__s&&Pt(n.__H,t)&&(n.__P=!1,n.__=e,n.u=t,O.__h.push(n))}function C(e){return ye=5,je(function(){return{current:e}},[])}function je(e,t){var n=we(7);return Pt(n.__H,t)&&(n.__=e(),n.__H=t),n.__}function St(){for(var e=we(11),t=O.__v;!e.__;){var n=t.__c||t,o=n.__m||!t.__&&(n.__m=["P0",0]);o&&(e.__=o[0]+"-"+o[1]++),t=t.__}return e.__}function Et(e){for(var t,n=[],o=function(){try{re(t)}catch(a){e?T.__e(a,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw a},n.push(t))}};t=xe.shift();)o();xe=n}function Dn(){var e;do for(Et(1);e=Mt.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(re),t.__h.some(Ae),t.__h=[]}catch(n){t.__h=[],T.__e(n,e.__v)}}while(xe.length)}T.__k=Et,T.__r=function(e){_t&&_t(e);var t=e.__c,n=t.__H;n&&(O==t?t.__h=[]:(n.__h.some(re),n.__h.some(Ae)),n.__h=[],n.__.some(function(o){o.__N&&(o.__=o.__N),o.u=o.__N=void 0})),O=t,kt=0},T.diffed=function(e){vt&&vt(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&wt(Mt.push(t)),t.__H.__.some(function(n){n.u&&(n.__H=n.u)})),O=null},T.__c=function(e,t){t.some(function(n){try{n.__h.some(re),n.__h=n.__h.filter(function(o){return!o.__||Ae(o)})}catch(o){n.__h=[function(){throw o}]}}),bt&&bt(e,t)},T.unmount=function(e){yt&&yt(e);var t,n,o=e.__c;o&&o.__H&&(o.__H.__.some(function(a){try{if(a.__P&&a.__c){if(n===void 0){for(n=e.__;n&&(!n.__c||!n.__c.__P);)n=n.__;n=n&&n.__c}a.__P=n,wt(xe.push(a))}else re(a)}catch(r){t=r}}),o.__H=void 0,t&&T.__e(t,o.__v))};var xt=typeof requestAnimationFrame=="function";function In(e){var t=function(){clearTimeout(n),xt&&cancelAnimationFrame(o),setTimeout(e)},n=setTimeout(t,35),o=xt&&requestAnimationFrame(t)}function wt(e){e!=1&&gt==T.requestAnimationFrame||((gt=T.requestAnimationFrame)||In)(Dn)}function re(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function Ae(e){e.__c=e.__()}function Pt(e,t){return!e||e.length!=t.length||t.some(function(n,o){return!qe(n,e[o])})}function Tt(e,t){return typeof t=="function"?t(e):t}var Ln=e=>e.charAt(0).toUpperCase()+e.slice(1),Ct=(e,t)=>`${e} ${t}${e===1?"":"s"}`,F=e=>Ln(e.replaceAll("_"," "));function $t(e){let t=[...e].sort((n,o)=>o.length-n.length).map(n=>n.replace(/[\\^$.*+?()[\]{}|]/g,"\\$&"));return new RegExp(`(${t.join("|")})`,"g")}var Fn=Symbol.for("pv"),Rn=0;function c(e,t,n,o,a,r){t||(t={});var i,s,d=t;if("ref"in d&&typeof e!="function")for(s in d={},t)s=="ref"?i=t[s]:d[s]=t[s];var p={type:e,props:d,key:n,ref:i,__k:null,__:null,__b:0,__e:null,__c:null,constructor:Fn,__v:--Rn,__i:-1,__u:0};return(a||r)&&(p.__source=a,p.__self=r),k.vnode&&k.vnode(p),p}var Ue=120,Bn=24;function Ot(e){let{match:t,moves:n,taps:o,hint:a,disabled:r,chosen:i,children:s}=e,[d,p]=G(""),l=new Set(o.filter(w=>w.ids.length>0).map(w=>w.notation)),m=new Map(o.filter(w=>w.label).map(w=>[w.notation,w.label])),f=n.filter(({notation:w})=>!l.has(w)).map(({notation:w})=>({notation:w,label:m.get(w)??""})),u=d.trim().toLowerCase(),h=f.filter(w=>`${w.notation}
${w.label}`.toLowerCase().includes(u)),{seat:_=-1}=t,v=!r&&(t.toMove.includes(_)||t.mayMove.includes(_)),y=v&&t.legalMovesPartial&&t.forms.length===0,g=C(!0);g.current&&=t.forms.length===0&&!t.timerDeadline&&t.mayMove.length===0;let b=g.current&&!t.scene||y||d!==""||f.length>Bn;async function x(w){await e.send(w)&&p(M=>M===d?"":M)}function E(w){w.preventDefault(),x(d)}return c("div",{class:`controls ${t.scene?"":"panel"}`,children:[t.scene&&c(Hn,{...e,hasButtons:f.length>0}),b&&c("form",{class:"joined",onSubmit:E,children:[c("label",{class:"field",children:["Type a move",c("input",{required:!0,value:d,placeholder:n[0]?.notation,autocomplete:"off",autocapitalize:"none",spellcheck:!1,onInput:w=>p(w.currentTarget.value)})]}),c("button",{type:"submit",class:"primary","aria-disabled":!v,children:"Play"})]}),s,h.length>0&&i.length===0&&c(zt,{name:"Legal moves",moves:h,hint:a,send:x}),h.length>Ue&&c("small",{children:["Type to find ",Ct(h.length-Ue,"more move"),"."]}),y&&c("small",{children:"There are more legal moves than can be listed. You may type any of them."})]})}function Hn(e){let{chosen:t,narrowed:n,hint:o,send:a,cancel:r,hasButtons:i}=e,{complete:s,goesOn:d,next:p}=n,l="";return s.length>0?l=d?"Tap on, or play this now.":"Which move?":t.length>0?l=`${t.join("; ")}. Now tap a marked place.`:p.size>0&&!i&&(l="Tap to make your move."),c("div",{class:"prompt",children:[c("p",{"aria-live":"polite",children:l}),s.length>0&&c(zt,{name:"Which move?",moves:s,hint:o,send:a,asked:!0}),t.length>0&&c("button",{type:"button",class:"quiet",onClick:r,children:"Cancel"})]})}function zt({name:e,moves:t,hint:n,send:o,asked:a}){return c("ul",{class:`row moves ${a?"asked":""}`,"aria-label":e,children:t.slice(0,Ue).map(({notation:r,label:i})=>c("li",{children:c("button",{type:"button",class:`${a?"primary":""} ${r===n?"hinted":""}`,"data-move":r,onClick:()=>o(r),children:i||r})},r))})}import{OptionType as Rt}from"./turnhall.js";import{OptionType as J}from"./turnhall.js";function Dt(e,t){return It(e,t,[]).map(n=>t[n])}function It(e,t,n){let o=new Set([...n,...t.keys()]);return(e.startsWith("[")?JSON.parse(e):[]).flatMap(r=>{let i=[...o].find(s=>t[s]===r);return i!==void 0&&o.delete(i)?i:[]})}function Ke(e,{minValue:t,maxValue:n}){return t===n?`${e} of ${n} chosen`:`${e} chosen; pick ${t===0?"up":t} to ${n}`}function Lt({option:e,value:t,onChange:n}){let{choices:o,maxValue:a}=e,r=C([]),i=It(t,o,r.current),s=a!==1&&i.length>=a;function d(p){if(i.includes(p))r.current=i.filter(l=>l!==p);else{if(s)return;r.current=a===1?[p]:[...i,p]}n(JSON.stringify(r.current.map(l=>o[l])))}return c("fieldset",{class:"field wide pick","aria-label":F(e.name),children:[c("p",{children:[F(e.name)," ",c("small",{"aria-live":"polite",children:Ke(i.length,e)})]}),c("div",{class:"row","data-repeatable":!0,children:o.map((p,l)=>c("button",{type:"button","aria-pressed":i.includes(l),"aria-disabled":s&&!i.includes(l),onClick:()=>d(l),children:p}))}),c("small",{children:e.help})]})}function ee(e,t){let n=Object.hasOwn(t,e.name)?t[e.name]:void 0;return e.type===J.PICK?JSON.stringify(Dt(n??e.defaultValue,e.choices)):n===void 0?e.defaultValue:e.type===J.CHOICE&&!e.choices.includes(n)?"":n}function Ft({options:e,entered:t,onChange:n}){return e.length===0?null:c("div",{class:"option-fields",children:e.map(o=>c(Nn,{option:o,value:ee(o,t),onChange:a=>n({...t,[o.name]:a})},o.name))})}function Nn(e){let{option:t,value:n,onChange:o}=e,a=F(t.name);switch(t.type){case J.PICK:return c(Lt,{...e});case J.NUMBER:return c(qn,{...e});case J.FLAG:return c(An,{label:a,help:t.help,checked:n==="true",onChange:r=>o(String(r))});case J.CHOICE:return c("label",{class:"field",children:[a,c("select",{value:n,required:!t.choices.includes(""),onChange:r=>o(r.currentTarget.value),children:[!t.choices.includes(n)&&c("option",{value:"",children:"Choose again"}),t.choices.map(r=>c("option",{value:r,children:r},r))]}),c("small",{children:t.help})]});default:return c("label",{class:"field wide",children:[a,c("input",{value:n,autocomplete:"off",spellcheck:!1,onInput:r=>o(r.currentTarget.value)}),c("small",{children:t.help})]})}}function qn({option:e,value:t,onChange:n}){let{minValue:o,maxValue:a}=e,[r,i]=[St(),F(e.name)],s=(d,p,l)=>{let m=String(Math.min(a,Math.max(o,Math.round(Number(t))+l)));return c("button",{type:"button",tabIndex:-1,"data-repeatable":!0,"aria-label":`${p} ${i}`,"aria-disabled":m===t,onClick:()=>n(m),children:d})};return c("div",{class:"field",children:[c("label",{for:r,children:i}),c("div",{class:"stepper",children:[s("\u2212","Lower",-1),c("input",{id:r,type:"number",required:!0,min:o,max:a,value:t,"aria-describedby":`${r}-help`,onInput:d=>n(d.currentTarget.value)}),s("+","Raise",1)]}),c("small",{id:`${r}-help`,children:e.help})]})}function An({label:e,help:t,checked:n,onChange:o}){return c("label",{class:"check wide",children:[c("input",{type:"checkbox",checked:n,onChange:a=>o(a.currentTarget.checked)}),e,c("small",{children:t})]})}var ae=({fields:e})=>e.length===1&&e[0]?.type===Rt.TEXT,V=(e,t)=>JSON.parse(ee(e,t));function Bt(e,t,n,o){let[a,r]=G(new Map),[i,s]=G(),d=b=>a.get(b.name)??{},p=(b,x)=>r(E=>new Map(E).set(b.name,x(E.get(b.name)??{}))),l=({type:b,choices:x})=>b===Rt.PICK&&x.length>0&&x.every(E=>n.has(E)),m=b=>l(b)&&o.some(x=>x.ids.some(E=>b.choices.includes(E))),[f,...u]=e.filter(b=>!ae(b)),h=f&&u.length===0&&(!t||f.fields.length<=1)&&!f.fields.some(m),_=h?f:e.find(b=>b.name===i),v=_?d(_):{},y=_?.fields.filter(l)??[];function g(b){let x=b.find(S=>y.some(I=>I.choices.includes(S)));if(!_||x===void 0)return!1;let E=y.filter(S=>S.choices.includes(x)),w=E.find(S=>V(S,v).includes(x))??E.find(S=>V(S,v).length<S.maxValue)??E[0],M=JSON.stringify(jn(w,V(w,v),x));return p(_,S=>({...S,[w.name]:M})),!0}return{open:_,closable:!h,setOpen:b=>s(b?.name),of:d,revise:p,tapped:y,pickable:y.flatMap(b=>b.choices),picked:y.flatMap(b=>V(b,v)),pick:g}}function jn({choices:e,maxValue:t},n,o){let a=r=>r.filter(i=>i===o).length;return a(n)<a(e)&&n.length<t?[...n,o]:t===1&&!n.includes(o)?[o]:n.filter(r=>r!==o)}import{form as Un,OptionType as Kn}from"./turnhall.js";var Zn=1e3;function Ht({forms:e,drafts:t,play:n}){let o=C(!1),{open:a}=t,r=e.filter(d=>!ae(d)&&d!==a);async function i(d){if(o.current)return;let p=d.fields.map(h=>[h.name,ee(h,t.of(d))]),[l="",m=""]=p[0]??[],f=ae(d);if(f&&!m.trim())return;f&&t.revise(d,()=>({[l]:""})),o.current=!0;let u=await n(Un(d.name,Object.fromEntries(p)));o.current=!1,u&&!f&&(t.revise(d,()=>({})),t.setOpen(void 0)),!u&&f&&t.revise(d,h=>({[l]:h[l]?`${m} ${h[l]}`:m}))}let s=d=>({form:d,drafts:t,onSubmit:p=>{p.preventDefault(),i(d)}});return c(P,{children:[e.filter(ae).map(d=>c(Wn,{...s(d)},d.name)),a&&c(Gn,{...s(a)},a.name),r.length>0&&c("div",{class:"row moves",children:r.map(d=>c("button",{type:"button",onClick:()=>t.setOpen(d),children:[F(d.name),"\u2026"]},d.name))})]})}function Wn({form:e,drafts:t,onSubmit:n}){let[o]=e.fields;if(!o)return null;let a=F(e.name);return c("form",{class:"joined","aria-label":a,onSubmit:n,children:[c("input",{"aria-label":a,placeholder:e.help||o.help,value:ee(o,t.of(e)),maxLength:Zn,autocomplete:"off",enterkeyhint:"send",onInput:({currentTarget:{value:r}})=>t.revise(e,()=>({[o.name]:r}))}),c("button",{type:"submit",onMouseDown:r=>r.preventDefault(),children:a})]})}function Gn({form:e,drafts:t,onSubmit:n}){let[o,a]=[F(e.name),t.of(e)],r=e.fields.some(i=>i.type===Kn.PICK&&V(i,a).length<i.minValue);return c("form",{class:"move-form","aria-label":o,onSubmit:n,children:[e.help&&c("small",{children:e.help}),c(Ft,{options:e.fields.filter(i=>!t.tapped.includes(i)),entered:a,onChange:i=>t.revise(e,()=>i)}),c("div",{class:"row",children:[t.tapped.map(i=>c("p",{class:"field","aria-live":"polite",children:["Tap the ",i.name.replaceAll("_"," "),c("small",{children:Ke(V(i,a).length,i)})]},i.name)),c("button",{type:"submit",class:"primary","aria-disabled":r,children:o}),t.closable&&c("button",{type:"button",class:"quiet",onClick:()=>t.setOpen(void 0),children:"Cancel"})]})]})}var Me="[data-stop]",Vn={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]};function qt(e){for(let t of e.querySelectorAll(".zone")){let n=[...t.querySelectorAll(Me)],o=n.find(i=>i.hasAttribute("data-target")),r=n.find(i=>i.hasAttribute("data-visited"))??o??(t.matches(".board")?n[0]:void 0);for(let i of n){let s=i===r?"0":"-1";i.getAttribute("tabindex")!==s&&i.setAttribute("tabindex",s)}}}function At(e){let t=e.target.closest(Me),n=[...t?.closest(".zone")?.querySelectorAll(Me)??[]],o=Vn[e.key];if(!t||!(o||e.key==="PageDown"||e.key==="PageUp"))return;e.preventDefault(),e.key==="PageUp"&&n.reverse();let a=n.indexOf(t),r=[...n.slice(a+1),...n.slice(0,a)],i=o?Xn(t,r,o):r.find(s=>s.hasAttribute("data-target"));if(i){for(let s of n)s.toggleAttribute("data-visited",s===i);t.tabIndex=-1,i.tabIndex=0,i.focus()}}function Xn(e,t,[n,o]){let a=Nt(e);return t.flatMap(i=>{let s=Nt(i),[d,p]=[s.x-a.x,s.y-a.y],[l,m]=[d*n+p*o,Math.abs(d*o+p*n)];return l>2?[{stop:i,cost:l+2.5*m}]:[]}).sort((i,s)=>i.cost-s.cost)[0]?.stop}function Nt(e){let{x:t,y:n,width:o,height:a}=e.getBoundingClientRect();return{x:t+o/2,y:n+a/2}}function jt(e){let n=e.current?.getRootNode()?.activeElement,o=n?.matches(":focus-visible"),a=C(!1);ke(()=>{let r=d=>e.current?.querySelector(d),i=r(".asked button"),s=i&&!a.current&&!r("[data-target]");a.current=!!i,!(!o||!n)&&(s?i.focus():(!n.isConnected||n===e.current)&&(r(`${Me}[data-target]`)??r(".controls :is(input, button)")??e.current)?.focus({preventScroll:!0}))})}import{ItemKind as Ut}from"./turnhall.js";function X({scene:e,marks:t},n,o=[]){let a=[n,...o.map(i=>i.id)],r=i=>a.some(i)?"":void 0;return{"data-id":n,"data-target":r(i=>t.targets.has(i)),"data-start":r(i=>t.starts.has(i)),"data-chosen":r(i=>t.chosen.has(i)),"data-hint":r(i=>t.hinted.includes(i)),"data-last":r(i=>e.lastMove.includes(i)),"data-winning":r(i=>e.winning.includes(i))}}function Y(e,t,n,o=[]){let a=X(e,t,o),r=s=>a[s]!==void 0,i=[r("data-target")&&"can be chosen",r("data-hint")&&"hint",r("data-last")&&"last move",r("data-winning")&&"winning"];return{...a,"data-stop":"",role:"button","aria-label":[n,...i].filter(Boolean).join(", "),"aria-pressed":r("data-chosen")||void 0}}var ie=e=>e.kind!==Ut.UNSPECIFIED&&e.kind in Ut,Ze=({label:e,items:t})=>[e,...t.filter(ie).map(n=>n.label)].join(", ");function Kt(e){let t=new Map;for(let n of e?.zones??[]){let o=[...n.items,...n.places.flatMap(a=>a.items)];for(let{id:a,label:r}of[n,...n.links,...o])t.set(a,r);for(let a of n.places)t.set(a.id,Ze(a))}return t}import{ItemKind as rn,ZoneKind as A}from"./turnhall.js";var Zt=["#3d9be9","#f2a51a","#22b88a","#e8608f","#9b7bf0","#e2593b","#a9c93a","#4fd0dd"],Yn="#e9dcc0",We=["M0-42a42 42 0 1 0 0 84 42 42 0 0 0 0-84z","M-6-44q6-6 12 0L44-6q6 6 0 12L6 44q-6 6-12 0L-44 6q-6-6 0-12z","M-6-43q6-9 12 0L45 25q5 11-7 11h-76q-12 0-7-11z","M-28-37h56q9 0 9 9v56q0 9-9 9h-56q-9 0-9-9v-56q0-9 9-9z","M0-46L14-19 45-14 23 9 28 40 0 26-28 40-23 9-45-14-14-19z","M-16-42h32v26h26v32H16v26h-32V16h-26v-32h26z","M-6 43q6 9 12 0L45-25q5-11-7-11h-76q-12 0-7 11z","M-23-39h46L45 0 23 39h-46L-45 0z"],Se=We[0],Qn=4.5;function Wt({colours:e}){let[t,n,o]=e,a=t&&n&&!o&&Jn(t,n)>=Qn,r=i=>e[i]??Zt[i%Zt.length];return{colour:(i,s)=>s||(i===void 0?Yn:r(i)),shape:i=>i===void 0||a?void 0:We[i%We.length]}}var se=e=>Ge(e)<.18,Ee=e=>({"--colour":e,"--on-colour":se(e)?"#fff6e4":"#231f2e"});function Jn(e,t){let[n,o]=[Ge(e)+.05,Ge(t)+.05];return Math.max(n/o,o/n)}function Ge(e){let t=n=>(Number.parseInt(e.slice(n,n+2),16)/255)**2.2;return .2126*t(1)+.7152*t(3)+.0722*t(5)}import{ZoneKind as eo}from"./turnhall.js";var to=Math.sqrt(3)/2,no=2/Math.sqrt(3);function Q(e,{x:t,y:n,width:o,height:a}){return e.kind!==eo.HEXES?{x:t,y:n,width:o,height:a}:{x:t,y:n*to,width:o,height:a*no}}var U=({x:e,y:t,width:n,height:o})=>({x:e+n/2,y:t+o/2});function Gt(e){if(e.length===0)return{x:0,y:0,width:1,height:1};let[t,n]=[Math.min(...e.map(r=>r.x)),Math.min(...e.map(r=>r.y))],o=Math.max(...e.map(r=>r.x+r.width)),a=Math.max(...e.map(r=>r.y+r.height));return{x:t,y:n,width:o-t,height:a-n}}var N=({x:e,y:t,width:n,height:o},a)=>({x:e-a,y:t-a,width:n+2*a,height:o+2*a}),Ve=(e,t)=>({left:`${(e.x-t.x)/t.width*100}%`,top:`${(e.y-t.y)/t.height*100}%`,width:`${e.width/t.width*100}%`,height:`${e.height/t.height*100}%`});function Vt(e){let t=[...e].sort((r,i)=>r.x-i.x||r.y-i.y),[n,o]=[t[0],t.at(-1)];if(!n||!o||e.length<3)return;let a=({x:r,y:i})=>Math.abs((r-n.x)*(o.y-n.y)-(i-n.y)*(o.x-n.x));return e.every(r=>a(r)<.01)?[n,o]:void 0}import{ItemKind as Jt,ZoneKind as en}from"./turnhall.js";import{ItemKind as R}from"./turnhall.js";var D=(e,t,n)=>`M${e-n} ${t}a${n} ${n} 0 1 0 ${2*n} 0a${n} ${n} 0 1 0 ${-2*n} 0z`,ce="M22 89v-5q0-7 8-7h40q8 0 8 7v5z",oo={shapes:["M46.5 7h7v7h7v7h-7v12h-7V21h-7v-7h7z","M50 28c7 0 10 6 9 13l-9 20-9-20c-1-7 2-13 9-13z","M31 77c0-11-17-16-17-29 0-9 7-14 15-14 10 0 17 8 21 19 4-11 11-19 21-19 8 0 15 5 15 14 0 13-17 18-17 29z",ce],lines:"M50 55v12M34 69q16-4 32 0"},ro={shapes:["M30 77L14 32l18 22-1-33 13 30 6-35 6 35 13-30-1 33 18-22-16 45z",D(13,29,5)+D(30,18,5)+D(50,13,5)+D(70,18,5)+D(87,29,5),ce],lines:"M33 68q17-5 34 0"},ao={shapes:["M30 77l4-37h32l4 37z","M26 16h11v8h7.5v-8h11v8H63v-8h11v18l-8 8H34l-8-8z",ce],lines:"M33 34h34M36 69h28"},io={shapes:["M33 77q6-5 7-13h20q1 8 7 13z","M50 19c11 9 20 19 20 30 0 7-4 12-9 15H39c-5-3-9-8-9-15 0-11 9-21 20-30z",D(50,15,5.5),"M37 61h26a3.5 3.5 0 0 1 0 7H37a3.5 3.5 0 0 1 0-7z",ce],lines:"M50 35v17M42 43h16"},so={shapes:["M31 77c0-13 14-17 17-30-5 4-11 4-15 7-3 3-5 7-10 5-5-1-10-5-8-11 4-8 9-13 12-20 2-4 5-6 8-7l1-11 10 9c23 1 33 24 29 58z",ce],lines:"M35 32l-1.5 2.5M21 50l1-1M54 28c11 7 14 22 13 41"},co={shapes:["M33 78c7-7 10-16 10-27h14c0 11 3 20 10 27z",D(50,32,12.5),"M38 44h24a4 4 0 0 1 0 8H38a4 4 0 0 1 0-8z","M26 89v-5q0-7 8-7h32q8 0 8 7v5z"],lines:""},Xt=new Map([..."\u2654\u2655\u2656\u2657\u2658\u2659\u265A\u265B\u265C\u265D\u265E\u265F"].map((e,t)=>[e,[oo,ro,ao,io,so,co][t%6]])),lo="M27 27l46 46M73 27L27 73",uo=D(50,50,26),Yt=new Map([["\u2715",lo],["\u25EF",uo]]),Qt=new Map([["\u2660","M50 4C38 24 9 38 9 59c0 20 26 26 37 9-1 13-5 21-12 27h32c-7-6-11-14-12-27 11 17 37 11 37-9C91 38 62 24 50 4z"],["\u2665","M50 94C38 74 6 56 6 32 6 6 42 1 50 28 58 1 94 6 94 32c0 24-32 42-44 62z"],["\u2666","M50 3Q66 30 87 50 66 70 50 97 34 70 13 50 34 30 50 3z"],["\u2663",`${D(50,26,21)}${D(26,59,21)}${D(74,59,21)}M42 42l4 24q0 20-12 29h32q-12-9-12-29l4-24z`],["\u2605","M50 4l14 30 33 4-24 23 6 33-29-16-29 16 6-33L3 38l33-4z"],["\u{1F451}","M14 68L4 24l27 20L50 10l19 34 27-20-10 44zM14 75h72v11H14z"]]),Xe=e=>e.replace(/\ufe0e|\ufe0f/g,"");var po="#c22a26",fo="#231f2e",ho=["","4","26","246","0268","02468","023568"],Pe=e=>e.kind===R.CARD&&!e.glyph&&!e.picture&&!e.caption;function de({item:e,drawing:t,copy:n}){let{kind:o,owner:a,glyph:r,picture:i,caption:s,colour:d,count:p}=e,[l,m]=xo[o]??[];if(!m)return null;let f=(o===R.PIECE||o===R.CARD)&&n===void 0,u=o===R.DIE?p:"";return c("span",{class:`face ${l} ${Pe(e)?"down":""} ${f&&p===0?"none":""}`,style:Ee(t.paint.colour(a,d)),"data-item":n?`${e.id}/${n}`:e.id,"data-look":[o,o===R.CARD||a,r,i,d,u,s],children:[c(m,{item:e,drawing:t}),f&&p!==void 0&&p!==1&&c("b",{class:"count",children:p})]})}function mo({item:e,drawing:t}){return c(P,{children:[e.picture?c(Te,{item:e,drawing:t}):go(e,t),e.picture&&c(q,{owner:e.owner,drawing:t}),e.caption&&c("span",{class:"caption",children:e.caption})]})}function go(e,{paint:t}){let n=Xe(e.glyph),[o,a,r]=[Xt.get(n),Yt.get(n),t.shape(e.owner)],i=se(t.colour(e.owner,e.colour))?"dark":"light";if(o)return c("svg",{class:`figure ${i}`,viewBox:"0 0 100 100","aria-hidden":"true",children:[o.shapes.map(d=>c("path",{d})),c("path",{class:"lines",d:o.lines}),r&&c("path",{class:"emblem",d:r,transform:"translate(84 84) scale(.28)"})]});if(a)return c("svg",{class:"stroke",viewBox:"0 0 100 100","aria-hidden":"true",children:[c("path",{class:"under",d:a}),c("path",{d:a})]});let s=n&&r||Se;return c(P,{children:[c("svg",{class:`disc ${i}`,viewBox:"-50 -50 100 100","aria-hidden":"true",children:[c("path",{class:"side",d:s,transform:"translate(0 3)"}),c("path",{class:"top",d:s,transform:"translate(0 -2)"}),!n&&r&&c("path",{class:"groove",d:r,transform:"translate(0 -2) scale(.55)"}),s===Se&&c("path",{class:"shine",d:"M-31-15a33 33 0 0 1 20-18"})]}),n&&c(le,{text:n})]})}function _o({item:e,drawing:t}){if(Pe(e))return null;let n=Xe(e.glyph),[,o,a]=n.match(/^([^♠♥♦♣]{1,2})([♠♥♦♣])$/)??[],r=e.colour||(/[♥♦]/.test(n)?po:fo),i=Math.max(...e.caption.split(/\s/).map(s=>s.length));return c("span",{class:"print",style:{color:r,"--word":i},children:[e.picture?c(Te,{item:e,drawing:t}):o&&a?c(P,{children:[c("span",{class:"index",children:[o,c(le,{text:a})]}),c("span",{class:"suit",children:c(le,{text:a})})]}):n&&c(le,{text:n}),e.caption&&c("span",{class:"words",children:e.caption}),c(q,{owner:e.owner,drawing:t})]})}function vo({item:e,drawing:t}){let n=e.glyph||e.picture?void 0:ho[e.count??-1];return c(P,{children:[e.picture&&c(Te,{item:e,drawing:t}),n?c("svg",{viewBox:"-1 -1 4 4","aria-hidden":"true",children:[...n].map(Number).map(o=>c("circle",{cx:o%3,cy:Math.floor(o/3),r:.37}))}):!e.picture&&c(le,{text:e.glyph||String(e.count??"?")}),e.caption&&c("span",{class:"caption",children:e.caption})]})}function bo({item:e,drawing:t}){return c(P,{children:[c(q,{owner:e.owner,drawing:t}),e.picture?c(Te,{item:e,drawing:t}):e.glyph,c("b",{children:e.count}),e.caption&&c("span",{children:e.caption})]})}function yo({item:e,drawing:t}){return c(P,{children:[c(q,{owner:e.owner,drawing:t}),e.caption]})}var xo={[R.PIECE]:["piece",mo],[R.CARD]:["card",_o],[R.DIE]:["die",vo],[R.COUNTER]:["counter",bo],[R.TEXT]:["text",yo]};function le({text:e}){let t=Qt.get(e);return t?c("svg",{class:"sign",viewBox:"0 0 100 100","aria-hidden":"true",children:c("path",{d:t})}):c("span",{class:"glyph",style:{"--letters":[...e].length},children:e})}function Te({item:e,drawing:t}){return c("img",{src:t.server.replace(/\/$/,"")+e.picture,alt:"",draggable:!1})}function q({owner:e,drawing:t}){if(e===void 0)return null;let{paint:n}=t;return c("svg",{class:"seat-mark",viewBox:"-50 -50 100 100","aria-hidden":"true",children:c("path",{d:n.shape(e)??Se,fill:n.colour(e)})})}var wo=9;function tn({zone:e,drawing:t}){let n=e.items.filter(ie),o={[en.FAN]:"fan",[en.PILE]:"pile"}[e.kind]??"line",a=o==="pile"?n.slice(-1):n,{targets:r,starts:i}=t.marks,s=[o,a.every(Pe)&&"hidden",o==="pile"&&n.length>1&&"deep",a.some(({id:l})=>r.has(l)||i.has(l))&&"offering"],d=Math.ceil(a.length/Math.ceil(a.length/wo))||1,p=r.has(e.id)||t.marks.chosen.has(e.id);return c("div",{class:"zone group",role:"group","aria-label":e.label,...X(t,e.id),children:[c(Ye,{zone:e,drawing:t}),c("div",{class:`items ${s.filter(Boolean).join(" ")}`,style:{"--count":a.length||1,"--columns":d},children:[a.map(l=>{let m=r.has(l.id)||i.has(l.id),f=l.kind===Jt.TEXT||l.kind===Jt.COUNTER;return c("span",{class:`item ${f?"worded":""}`,...Y(t,l.id,l.label),role:m?"button":"img",children:c(de,{item:l,drawing:t})},l.id)}),o==="pile"&&n.length>1&&a[0]?.count===void 0&&c("b",{class:"count",children:n.length}),a.length===0&&c("span",{class:"vacant"})]}),p&&c(Qe,{zone:e,drawing:t})]})}function Ye({zone:e,drawing:t}){return e.label?c("p",{class:"heading","aria-hidden":"true",children:[c(q,{owner:e.owner,drawing:t}),c("span",{children:e.label})]}):null}function Qe({zone:e,drawing:t}){return c("span",{class:"whole",...Y(t,e.id,e.label||e.id),"data-id":void 0})}import{ZoneKind as B}from"./turnhall.js";function nn({zone:e,drawing:t,field:n,rim:o}){let a=new Set(e.links.flatMap(r=>[r.start,r.end]));return c(P,{children:[e.kind!==B.HEXES&&c("rect",{class:"slab",...N(n,o),rx:o*1.2}),e.kind===B.CROSSINGS&&c(So,{zone:e,field:n}),e.places.map(r=>{let{owner:i}=r,s=i===void 0?void 0:{"--owner":t.paint.colour(i)};return c("g",{class:s&&"owned",style:s,children:ko(e,r,n,a.has(r.id))},r.id)})]})}function ko(e,t,n,o){let a=Q(e,t),{x:r,y:i,width:s,height:d}=a,p=U(a),l=Math.round(r+(e.kind===B.SPIKES?0:i))%2?"dark":"light";switch(e.kind){case B.SQUARES:return c("rect",{class:"cell",...N(a,-.025),rx:.07});case B.CHEQUERS:return c("rect",{class:`cell ${l}`,...a});case B.HOLES:return c("rect",{class:"cell",...N(a,-.08),rx:Math.min(s,d)/2-.08});case B.HEXES:{let[m,f]=[s/2,d/4],u=`M${p.x} ${i}l${m} ${f}v${2*f}l${-m} ${f}l${-m} ${-f}v${-2*f}z`;return c("path",{class:"cell",d:u})}case B.SPIKES:{if(!Mo(t))return c("rect",{class:"cell tray",...N(a,-.04),rx:.1});let[m,f]=Ce(a,n)?[i,i+d*.94]:[i+d,i+d*.06],u=Ce(a,n)===(l==="dark")?"dark":"light";return c("path",{class:`cell ${u}`,d:`M${r} ${m}h${s}L${p.x} ${f}z`})}default:return t.owner!==void 0&&!o?c("rect",{class:"cell area",...N(a,-.06),rx:.1}):e.kind===B.CROSSINGS?null:o?c("circle",{class:"cell dot",cx:p.x,cy:p.y,r:.13}):c("rect",{class:"cell spot",...N(a,-.08),rx:.42})}}var Mo=e=>e.owner===void 0&&e.height>=2*e.width,Ce=(e,t)=>U(e).y<U(t).y;function So({zone:e,field:t}){let n=new Set(e.places.map(({x:a,y:r})=>`${a} ${r}`)),o=e.places.map(({x:a,y:r})=>{let i=`M${a+.5} ${r+.5}`;return(n.has(`${a+1} ${r}`)?`${i}h1`:"")+(n.has(`${a} ${r+1}`)?`${i}v1`:"")});return c(P,{children:[c("path",{class:"grid",d:o.join("")}),Eo(t).map(([a,r])=>c("circle",{class:"dot",cx:t.x+a+.5,cy:t.y+r+.5,r:.1}))]})}function Eo({width:e,height:t}){if(e!==t||e<9||e%2===0)return[];let[n,o]=[e<13?2:3,(e-1)/2],a=[n,o,e-1-n];return a.flatMap(r=>a.map(i=>[r,i])).filter(([r,i])=>e>=19||r===o==(i===o))}function on({zone:e,field:t,rim:n,size:o}){let a=e.kind===B.HEXES,r=p=>e.places.filter(l=>l.y===p),i=n+o*.8,s=a?t.y-i*.7:t.y+t.height+i,d=(p,l,m)=>c("text",{transform:`translate(${l} ${m}) scale(${o/16})`,children:p});return c("g",{class:"edge-names",children:[e.columns.map((p,l)=>d(p,l+.5,s)),e.rows.map((p,l)=>{let m=a?r(l).map(u=>Q(e,u)):[],[f]=m.sort((u,h)=>u.x-h.x);return d(p,(f??t).x-i,f?U(f).y:l+.5)})]})}var Po={[A.SQUARES]:["squares","#f0e0bd",.06],[A.CHEQUERS]:["chequers","#b5835a",.04],[A.CROSSINGS]:["crossings","#e3b96f",.12],[A.HOLES]:["holes","#2f5fc9",.14],[A.SPIKES]:["spikes","#2c6650",.14],[A.HEXES]:["hexes","#e6cf9f",.04]},To=["points","#e8cb94",.14],Co=18;function an({zone:e,drawing:t}){let[n,o,a]=Po[e.kind]??To,r=e.colour||o,i=new Map(e.places.map(g=>[g.id,Q(e,g)])),s=Gt([...i.values()]),d=Math.max(s.width,s.height)*.029,p=$o(e,N(s,a),d*1.5),l=`${p.x} ${p.y} ${p.width} ${p.height}`,{targets:m,choosing:f,hinted:u}=t.marks,h=e.places.filter(g=>g.items.length===0),_=!f&&h.filter(({id:g})=>m.has(g)).length>.7*h.length,v=g=>g.flatMap(b=>{let x=e.places.find(E=>E.id===b||E.items.some(w=>w.id===b));return x?[U(Q(e,x))]:[]}),y=Vt(v(t.scene.winning));return c("div",{class:`zone board ${n} ${se(r)?"dark":""} ${_?"quiet":""}`,role:"group","aria-label":e.label||"The board",style:{"--surface":r,"--across":p.width,"--down":p.height},...X(t,e.id),children:[c(Ye,{zone:e,drawing:t}),c("div",{class:"room",children:c("div",{class:"field-of-play",children:[c("svg",{class:"surface",viewBox:l,"aria-hidden":"true",children:[c(nn,{zone:e,drawing:t,field:s,rim:a}),c(on,{zone:e,field:s,rim:a,size:d})]}),e.links.map(g=>c(zo,{link:g,boxes:i,whole:p,drawing:t},g.id)),e.places.map(g=>c(Do,{zone:e,place:g,field:s,whole:p,drawing:t},g.id)),c("svg",{class:"overlay",viewBox:l,"aria-hidden":"true",children:[y&&c("path",{class:"winning-line",d:sn(y)}),c(Oo,{points:v(u)})]})]})}),m.has(e.id)&&c(Qe,{zone:e,drawing:t})]})}function $o({kind:e,columns:t,rows:n},o,a){let[r,i]=[n.length>0?a:0,t.length>0?a:0],s=e===A.HEXES?o.y-i:o.y;return{x:o.x-r,y:s,width:o.width+r*1.2,height:o.height+i}}var sn=e=>`M${e.map(({x:t,y:n})=>`${t} ${n}`).join("L")}`;function Oo({points:e}){let[t,n]=e.slice(-2);if(!t||!n)return null;let o=Math.atan2(n.y-t.y,n.x-t.x)*180/Math.PI;return c("g",{class:"arrow",children:[c("path",{d:sn(e)}),c("path",{d:"M-.2-.2L.06 0-.2.2z",transform:`translate(${n.x} ${n.y}) rotate(${o})`})]})}function zo({link:e,boxes:t,whole:n,drawing:o}){let[a,r]=[t.get(e.start),t.get(e.end)].map(h=>h&&U(h));if(!a||!r)return null;let[i,s]=[r.x-a.x,r.y-a.y],[d,p]=[Math.hypot(i,s),.5],l={x:a.x+(i-d)/2,y:a.y+(s-p)/2,width:d,height:p},{id:m,owner:f}=e,u=f!==void 0||o.marks.targets.has(m);return c("span",{class:`link ${f===void 0?"":"owned"}`,style:{...Ve(l,n),...Ee(o.paint.colour(f)),rotate:`${Math.atan2(s,i)}rad`},...u?Y(o,m,e.label):X(o,m),children:o.paint.shape(f)&&c(q,{owner:f,drawing:o})})}function Do(e){let{zone:t,place:n,field:o,whole:a,drawing:r}=e,i=Q(t,n),s=n.items.filter(ie),d=t.kind===A.SPIKES&&s.every(_=>_.kind===rn.PIECE),p=t.kind===A.HOLES&&s.length===1&&Io(s[0]),l=d?`stack ${Ce(i,o)?"hangs":""}`:p?"pit":"spread",m=s.filter(({id:_})=>r.marks.targets.has(_)).length>1,f=s.reduce((_,v)=>_+(v.count??1),0),u=Math.max(1,Math.floor(n.height/n.width)),h=_=>{let v=d?Math.ceil(u/s.length):p?Co:void 0;return v===void 0?c(de,{item:_,drawing:r}):Array.from({length:Math.min(_.count??1,v)},(y,g)=>c("span",{class:"copy",style:{"--copy":g},children:c(de,{item:_,drawing:r,copy:g})}))};return c("div",{class:`place ${l} ${s.length>0?"filled":""}`,style:{...Ve(i,a),...Lo(n,d?1:s.length)},...m?X(r,n.id):Y(r,n.id,Ze(n),s),children:[s.length===0&&r.paint.shape(n.owner)&&c(q,{owner:n.owner,drawing:r}),s.map(_=>c("span",{class:"item",...m?Y(r,_.id,_.label):{"data-id":_.id},children:h(_)},_.id)),(p||d&&f>u)&&c("b",{class:"count",children:f})]})}var Io=e=>e.kind===rn.PIECE&&e.count!==void 0;function Lo({width:e,height:t},n){let o=Math.max(1,Math.min(n,Math.ceil(Math.sqrt(n*e/t))));return{"--wide":e/o,"--high":t/Math.max(1,Math.ceil(n/o))}}var Fo=8,cn=400;function ln({onTouch:e,canDrag:t}){let n=C(void 0),o=C(-1/0);function a(i,s,d){!s||s.matches(".shield")||e($e(s),d)&&Ro(i.currentTarget,i)}function r(){n.current?.face.classList.remove("dragged"),n.current?.face.style.removeProperty("translate")}return{onClick(i){n.current?.begun||a(i,i.target),n.current=void 0},onPointerDown({target:i,clientX:s,clientY:d,button:p}){let l=$e(i),f=[...i.closest(".place, .group .item")?.querySelectorAll(".face")??[]].at(-1),u=f&&p===0&&t(l);n.current=u?{touch:l,face:f,x:s,y:d,begun:!1}:void 0},onPointerMove(i){let s=n.current;if(!s||i.buttons===0)return;let[d,p]=[i.clientX-s.x,i.clientY-s.y];!s.begun&&Math.hypot(d,p)<Fo||(s.begun||(s.begun=!0,i.currentTarget.setPointerCapture(i.pointerId),s.face.classList.add("dragged"),e(s.touch,[])),s.face.style.translate=`${d}px ${p}px`)},onPointerUp(i){let s=n.current;if(!s?.begun)return;r();let p=i.currentTarget.getRootNode().elementFromPoint(i.clientX,i.clientY);p&&$e(p)[0]!==s.touch[0]&&a(i,p,[s.touch]),setTimeout(()=>{n.current===s&&(n.current=void 0)})},onPointerCancel(){r(),n.current=void 0},onKeyDown(i){if(i.key!=="Enter"&&i.key!==" ")return o.current=-1/0,At(i);i.preventDefault(),!(i.repeat||i.timeStamp<o.current+cn)&&e($e(i.target))&&(o.current=i.timeStamp)}}}function $e(e){let t=e.closest(".place[data-stop]"),n=[...t?.querySelectorAll("[data-id]")??[]].reverse(),o=t??e.closest("[data-id]");for(;o;o=o.parentElement?.closest("[data-id]")??null)n.push(o);return n.map(a=>a.getAttribute("data-id")??"")}function Ro(e,{clientX:t,clientY:n}){let{x:o,y:a}=e.getBoundingClientRect(),r=Object.assign(document.createElement("span"),{className:"shield"});Object.assign(r.style,{left:`${t-o}px`,top:`${n-a}px`}),e.append(r),setTimeout(()=>r.remove(),cn)}function un({scene:e,seat:t,seats:n,server:o,marks:a,...r}){let i=C(null),s=ln(r);ke(()=>{i.current&&qt(i.current)});let d={scene:e,marks:a,server:o,paint:Wt(e)},p=t??0,l=({owner:h=0})=>(h-p+(n||1e3))%(n||1e3),f={far:e.zones.filter(({owner:h})=>h!==void 0&&h!==p).sort((h,_)=>l(h)-l(_)),middle:e.zones.filter(({owner:h})=>h===void 0),near:e.zones.filter(({owner:h})=>h===p)},u=[e.zones.some(Oe)&&"with-board",a.choosing&&"choosing"];return c("section",{class:`table ${u.filter(Boolean).join(" ")}`,part:"table","aria-label":"The table",ref:i,"data-repeatable":!0,...s,children:Object.entries(f).map(([h,_])=>Bo(h,_,d))})}var Oe=e=>e.places.length>0;function Bo(e,t,n){return dn(t,(o,a)=>!Oe(o)&&!Oe(a)).map((o,a)=>{let[r]=o;return Oe(r)?c(an,{zone:r,drawing:n},r.id):c("div",{class:`band ${e}`,children:dn(o,(i,s)=>i.owner===s.owner).map(i=>c("div",{class:"seat",children:i.map(s=>c(tn,{zone:s,drawing:n},s.id))},i[0].owner))},a)})}function dn(e,t){let n=[];for(let o of e){let a=n.at(-1);a&&t(a[0],o)?a.push(o):n.push([o])}return n}function ue(e,t){let[n,o,a]=[new Set,new Set,new Set],r=new Map;for(let s of e){let d=s.ids.length>0?pn(s,t):void 0;if(d){for(let p of s.ids)t.some(l=>l.includes(p))&&o.add(p);for(let p of s.anyOrder?d:d.slice(0,1))n.add(p);d.length>0?a.add(s.notation):r.has(s.notation)||r.set(s.notation,s)}}let i=[...a].some(s=>!r.has(s));return{next:n,chosen:o,complete:[...r.values()],goesOn:i}}function pn(e,t){let n=[...e.ids];for(let o of t){let a=e.anyOrder?n:n.slice(0,1),r=o.find(i=>a.includes(i));if(r===void 0)return;n.splice(n.indexOf(r),1)}return n}var Je=(e,t)=>e.some(n=>n.ids.length>0&&pn(n,t));function fn(e,t,n){let o=t.filter(r=>r[0]!==n[0]);return[[...t,n],o.length<t.length?o:[n]].find(r=>Je(e,r))??[]}function hn({text:e,palette:t}){let n=e.split(`
`),o={"--columns":Math.max(...n.map(a=>a.length)),"--rows":n.length};return c("section",{class:"text-board","aria-label":"The board",style:o,children:c("pre",{children:Ho(e,t)})})}function Ho(e,t){let n=Object.keys(t).filter(Boolean);return n.length===0?e:e.split($t(n)).map((o,a)=>a%2?c("b",{style:{"--shade":t[o]},children:o}):o)}function mn({match:e,hint:t,palette:n,disabled:o,server:a,sending:r,play:i}){let{scene:s}=e,d=C(null);jt(d);let p=je(()=>Kt(s),[s]),[l,m]=o?[[],[]]:[e.legalMoves,e.forms],f=o?[]:s?.taps??[],u=Bt(m,l.length>0,p,f),[h,_]=G([]),v=Je(f,h)?h:[];v!==h&&h.length>0&&!o&&_([]);let y=ue(f,v);function g(M){_([]);let S=l.find(I=>I.notation===M);return i(S??{$typeName:"turnhall.v1.Move",notation:M})}function b(M,S=v){if(r||u.pick(M))return!1;let I=fn(f,S,M),{complete:L,goesOn:H}=ue(f,I),[z,$]=L,te=z&&!$&&!H&&I.at(-1)===M;return te?g(z.notation):_(I),!!te}let x=v.length>0?ue(f,[]).next:y.next,E={targets:new Set([...y.next,...u.pickable]),starts:x,chosen:new Set([...y.chosen,...u.picked]),hinted:f.find(M=>M.notation===t&&M.ids.length>0)?.ids??[],choosing:v.length>0},w=e.seat!==void 0&&!e.outcome;return c("div",{class:"frame",ref:d,tabIndex:-1,"aria-busy":r,onKeyDown:M=>M.key==="Escape"&&_([]),children:[s?c(un,{scene:s,seat:e.seat,seats:e.players.length,server:a,marks:E,onTouch:b,canDrag:M=>ue(f,[M]).goesOn&&!No(M,u.pickable)}):c(hn,{text:e.board,palette:n}),c("slot",{}),w&&c(Ot,{match:e,moves:l,taps:f,hint:t,disabled:o,chosen:v.map(M=>p.get(M[0]??"")??""),narrowed:y,send:g,cancel:()=>_([]),children:c(Ht,{forms:m,drafts:u,play:i})})]})}var No=(e,t)=>e.some(n=>t.includes(n));var gn=`
.table.with-board {
  max-height: var(--height);
  min-height: min-content;
}
.board {
  --line: color-mix(in oklab, var(--surface), #1a0f00 68%);
  --mark: #17324d;
  flex: 0 1 auto;
  min-height: 0;
  &.dark,
  &.holes {
    --line: color-mix(in oklab, var(--surface), #f2d38c 70%);
    --mark: #fff6e4;
  }
}
.room {
  container-type: size;
  display: grid;
  flex: 0 1 auto;
  place-content: center;
  width: 100%;
  min-height: 0;
  max-height: calc(var(--down) * 8.5rem);
  aspect-ratio: var(--across) / var(--down);
}
.field-of-play {
  --cell: min(100cqw / var(--across), 100cqh / var(--down));
  position: relative;
  width: calc(var(--cell) * var(--across));
  height: calc(var(--cell) * var(--down));
  > * {
    position: absolute;
  }
  > svg {
    inset: 0;
    overflow: visible;
    pointer-events: none;
  }
}

.slab {
  fill: var(--surface);
  stroke: color-mix(in oklab, var(--surface), black 30%);
  stroke-width: 1.5px;
  vector-effect: non-scaling-stroke;
}
.cell {
  --plain: var(--surface);
  fill: var(--plain);
  .owned > & {
    fill: color-mix(in oklab, var(--plain), var(--owner) 55%);
  }
}
:is(.squares, .chequers) .slab {
  fill: color-mix(in oklab, var(--surface), #2a1600 36%);
}
.chequers .cell {
  shape-rendering: crispEdges;
  &.light {
    --plain: color-mix(in oklab, var(--surface), #fff6dc 76%);
  }
}
.holes .cell {
  --plain: color-mix(in oklab, var(--surface), #090b1c 68%);
  stroke: color-mix(in oklab, var(--surface), white 18%);
  stroke-width: 0.03;
}
.holes .owned > .cell {
  fill: var(--plain);
  stroke: var(--owner);
}
.hexes .cell {
  stroke: color-mix(in oklab, var(--surface), #2a1600 45%);
  stroke-width: 0.05;
}
.hexes .owned > .cell {
  fill: color-mix(in oklab, var(--plain), var(--owner) 75%);
}
.spikes .cell {
  &.light {
    --plain: #e9d6ab;
  }
  &.dark {
    --plain: #b4532f;
  }
  &.tray {
    fill: color-mix(in oklab, var(--surface), black 30%);
  }
}
.grid {
  stroke: var(--line);
  stroke-width: 0.035;
  stroke-linecap: square;
}
.dot {
  --plain: var(--line);
  fill: var(--line);
}
.spot {
  --plain: color-mix(in oklab, var(--surface), var(--line) 12%);
}
.edge-names {
  fill: var(--brass);
  font-size: 16px;
  font-weight: 600;
  text-anchor: middle;
  dominant-baseline: central;
}
.overlay {
  z-index: 4;
  fill: none;
  stroke-linecap: round;
  stroke-linejoin: round;
}
.winning-line {
  stroke: var(--cream);
  stroke-width: 0.09;
  filter: drop-shadow(0 0 0.03px #000);
}
.arrow {
  stroke: #12a06c;
  stroke-width: 0.16;
  opacity: 0.85;
}

.link {
  display: grid;
  place-items: center;
  pointer-events: none;
  &::before {
    content: "";
    position: absolute;
    width: 100%;
    height: max(1.5px, var(--cell) * 0.05);
    border-radius: 1rem;
    background: var(--line);
  }
  &[data-target] {
    z-index: 3;
    pointer-events: auto;
    /* Pointed ends, so that the links at one point share the room round it. */
    clip-path: polygon(0 50%, 25% 0, 75% 0, 100% 50%, 75% 100%, 25% 100%);
    &::before {
      opacity: 0.25;
    }
    &:is(:hover, :focus-visible, [data-chosen], [data-hint])::before {
      height: 30%;
      opacity: 0.9;
    }
    &[data-hint]::before {
      background: #12a06c;
    }
  }
  &.owned {
    z-index: 1;
    &::before {
      height: 30%;
      background: var(--colour);
      box-shadow: 0 0 0 1px #0007;
    }
  }
  &:is([data-last], [data-winning])::before {
    box-shadow: 0 0 0 2px var(--cream), 0 0 0 3.5px #0009;
  }
  .seat-mark {
    position: relative;
    font-size: calc(var(--cell) * 0.24);
    stroke: #0009;
    stroke-width: 12;
  }
}

.place {
  --size: calc(var(--cell) * min(var(--wide), var(--high)) * var(--fill, 0.94));
  --round: 50%;
  display: flex;
  flex-wrap: wrap;
  place-content: center;
  align-items: center;
  border-radius: var(--round);
  :is(.squares, .chequers, .spikes) & {
    --round: 0;
  }
  .crossings & {
    --fill: 1.1;
  }
  .holes & {
    --round: calc(var(--cell) / 2);
    --fill: 0.98;
  }
  > .item {
    display: grid;
    place-content: center;
    width: calc(var(--cell) * var(--wide) - 0.1px);
    height: calc(var(--cell) * var(--high));
  }
  > .seat-mark {
    font-size: calc(var(--cell) * 0.3);
    opacity: 0.8;
  }
  .face {
    z-index: 2;
  }
  .face.dragged {
    z-index: 8;
  }
  .card {
    --size: calc(var(--cell) * min(var(--wide) * 0.88, var(--high) * 0.88));
    width: calc(var(--cell) * (var(--wide) - 0.12));
    height: calc(var(--cell) * (var(--high) - 0.12));
  }
  .caption {
    top: auto;
    bottom: -4%;
    padding: 0 0.3em;
    border-radius: 0.5em;
    background: #14151dcc;
    font-size: clamp(0.5rem, var(--size) * 0.22, 0.8rem);
  }
  :is(.text, .counter) {
    flex-direction: column;
    gap: 0;
    padding: 0;
    background: none;
    box-shadow: none;
    color: var(--mark);
    font-size: clamp(0.55rem, var(--size) * 0.3, 1.1rem);
    font-weight: 600;
    b {
      color: inherit;
      font-size: calc(var(--size) * 0.45);
    }
  }
  &.filled[data-start] {
    touch-action: none;
  }
}
.stack {
  --fill: 1.08;
  flex-flow: column-reverse nowrap;
  justify-content: flex-start;
  &.hangs {
    flex-direction: column;
  }
  > .item {
    display: flex;
    flex-direction: inherit;
    align-items: center;
    height: auto;
    min-height: 0;
  }
  .copy {
    display: grid;
    place-content: center;
    height: calc(var(--size) * 0.9);
  }
  > .count {
    inset: auto auto calc(var(--cell) * 0.2);
  }
  &.hangs > .count {
    inset: calc(var(--cell) * 0.2) auto auto;
  }
}
/* Seeds lie as in a sunflower, so that none moves when another is added. */
.pit {
  .copy {
    --size: calc(var(--cell) * 0.25);
    --turn: calc(var(--copy) * 137.5deg);
    --reach: calc(sqrt(var(--copy) + 0.4) * var(--cell) * 0.075);
    position: absolute;
    top: calc(50% - var(--size) / 2 + sin(var(--turn)) * var(--reach) * var(--high));
    left: calc(50% - var(--size) / 2 + cos(var(--turn)) * var(--reach) * var(--wide));
  }
  > .count {
    right: auto;
    bottom: -0.4em;
  }
}

/* ::before lies under what stands on a place, and ::after over it. */
.place::before,
.place::after {
  position: absolute;
  inset: 0;
  border-radius: var(--round);
  pointer-events: none;
}
.place::after {
  z-index: 3;
}
.place[data-last] {
  &::before {
    content: "";
    background: #f5cf3f70;
  }
  :not(.squares, .chequers, .spikes).board &.filled:not(.pit)::before {
    z-index: 3;
    inset: calc(50% - var(--size) * 0.47);
    border: max(2px, var(--size) * 0.07) solid #fff3b8;
    border-radius: 50%;
    background: none;
    box-shadow: 0 0 0 1px #7a3b00, inset 0 0 0 1px #7a3b00;
  }
}
.place[data-target]:not(.filled)::after {
  content: "";
  inset: calc(50% - var(--cell) * 0.14);
  border-radius: 50%;
  background: var(--mark);
  opacity: 0.55;
}
.quiet .place[data-target]:not(.filled, :hover)::after {
  opacity: 0;
}
.place.filled[data-target]::after {
  content: "";
  inset: 3%;
  border: max(1.5px, var(--cell) * 0.035) solid var(--mark);
  border-radius: max(var(--round), var(--cell) * 0.14);
  opacity: 0.35;
}
.choosing .place.filled[data-target]::after {
  border-width: max(3px, var(--cell) * 0.08);
  opacity: 0.75;
}
@media (hover: hover) {
  .board .place[data-target]:hover::after {
    opacity: 0.8;
  }
}
.table .board .place[data-chosen]::after {
  content: "";
  inset: 0;
  border: max(3px, var(--cell) * 0.07) solid var(--cream);
  border-radius: var(--round);
  background: none;
  box-shadow: 0 0 0 1.5px #14151d, inset 0 0 0 1.5px #14151d;
  opacity: 1;
}
.table .board .place[data-hint]:not([data-chosen])::after {
  content: "";
  inset: 2%;
  border: max(3px, var(--cell) * 0.08) dashed #12a06c;
  border-radius: var(--round);
  background: #6fe3b433;
  opacity: 1;
}
.place[data-winning]::after {
  content: "";
  inset: 3%;
  border: max(2px, var(--cell) * 0.06) solid var(--cream);
  border-radius: max(var(--round), var(--cell) * 0.1);
  box-shadow: 0 0 0 1px #7a3b00, 0 0 calc(var(--cell) * 0.25) 2px #ffc940;
}
.place > .item:is([data-chosen], [data-hint]) > .face {
  box-shadow: 0 0 0 3px var(--brass);
}
`;var _n=`
:host {
  display: block;
  min-width: 0;
}
:host([hidden]) {
  display: none;
}
* {
  box-sizing: border-box;
  margin: 0;
}
.frame {
  --paper: light-dark(#f6efe2, #14151d);
  --panel: light-dark(#fffbf3, #1e202b);
  --sunk: light-dark(#eee5d3, #292c3a);
  --rule: light-dark(#e0d4bd, #333748);
  --edge: light-dark(#94866d, #6d7289);
  --ink: light-dark(#231f2e, #f1ebdf);
  --soft: light-dark(#655d66, #aaa8b4);
  --accent: var(--turnhall-accent, light-dark(#b03a1e, #f0906e));
  --on-accent: light-dark(#fff8ec, #24120b);
  --focus: light-dark(#1d4fd1, #9cc0ff);
  --brass: #e9c374;
  --cream: #fff6e4;
  --felt: var(--turnhall-table, radial-gradient(circle at 50% 35%, #2b3468, #171c38 85%));
  container: frame / inline-size;
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 0.6rem;
  outline: none;
  color: var(--ink);
  accent-color: var(--accent);
}
:is(button, input, select):focus-visible {
  outline: 3px solid var(--focus);
  outline-offset: 2px;
}

.text-board {
  container-type: inline-size;
  display: grid;
  grid-template-columns: minmax(0, auto);
  place-content: center;
  min-height: 9rem;
  padding: clamp(0.8rem, 3vw, 2rem);
  border-radius: 1.2rem;
  background: var(--felt);
  color: var(--cream);
  pre {
    overflow-x: auto;
    /* As large as fits: a fixed-width letter is about 0.6 em wide. */
    font: clamp(0.62rem, min(160cqi / var(--columns), 36vh / var(--rows)), 2.2rem) / 1.25
      ui-monospace, "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
    font-variant-ligatures: none;
  }
  b {
    color: color-mix(in oklab, var(--shade), white 30%);
  }
}

.controls,
.move-form {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 0.5rem;
  align-content: start;
}
.controls {
  min-height: 2.75rem;
  &:empty {
    display: none;
  }
}
.panel,
.controls:not(.panel) .move-form {
  padding: 0.7rem 0.8rem;
  border: 1px solid var(--rule);
  border-radius: 1rem;
  background: var(--panel);
}
.move-form > .row > :is(.field, .primary) {
  flex: 1;
}
.prompt {
  display: flex;
  flex-wrap: wrap;
  gap: 0.3rem 0.5rem;
  align-items: center;
  justify-content: center;
  font-weight: 600;
  p {
    flex: 1 1 0;
    text-align: center;
  }
  &:has(.asked) p {
    flex-basis: 100%;
  }
  /* It stays in the page while empty, so that a screen reader hears it fill. */
  &:has(p:empty) {
    position: absolute;
  }
}
.row {
  display: flex;
  flex-wrap: wrap;
  gap: 0.5rem;
  align-items: center;
}
.moves {
  gap: 0.35rem;
  padding: 0;
  list-style: none;
  :not(.panel) > & {
    justify-content: center;
  }
  button {
    min-width: 2.75rem;
    padding: 0.2rem 0.75rem;
    overflow-wrap: anywhere;
  }
}
.joined {
  display: grid;
  grid-template-columns: 1fr auto;
  gap: 0.5rem;
  align-items: end;
}

button,
input,
select {
  min-height: 2.75rem;
  padding: 0.35rem 1rem;
  border: 1px solid var(--edge);
  border-radius: 0.6rem;
  background: var(--panel);
  color: var(--ink);
  font: inherit;
}
button {
  font-weight: 600;
  cursor: pointer;
  touch-action: manipulation;
  &:hover {
    background: var(--sunk);
  }
  &[aria-disabled="true"] {
    opacity: 0.45;
    cursor: default;
  }
  &.primary {
    border-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
  }
  &.quiet {
    padding-inline: 0.65rem;
    border-color: transparent;
    background: none;
  }
  &.hinted {
    box-shadow: 0 0 0 2px var(--panel), 0 0 0 6px var(--brass);
  }
}
input,
select {
  width: 100%;
  min-width: 0;
  padding-inline: 0.7rem;
  font-size: 1rem;
  font-weight: 400;
  text-overflow: ellipsis;
}
fieldset {
  padding: 0;
  border: 0;
}
small,
::placeholder {
  color: var(--soft);
  font-weight: 400;
}
small {
  font-size: 0.85rem;
}
.field {
  display: grid;
  gap: 0.25rem;
  align-content: start;
  min-width: 0;
  font-size: 0.9rem;
  font-weight: 600;
}
.check {
  display: grid;
  grid-template-columns: auto 1fr;
  gap: 0.1rem 0.6rem;
  font-weight: 600;
  input {
    width: 1.25rem;
    min-height: 1.25rem;
  }
  small {
    grid-column: 2;
  }
}
[data-resting],
[aria-busy="true"] :is(.table, button) {
  pointer-events: none;
}
`;var vn=`
.option-fields {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(9rem, 100%), 1fr));
  gap: 0.7rem;
  .wide {
    grid-column: 1 / -1;
  }
  small:empty {
    display: none;
  }
}
.stepper {
  display: grid;
  grid-template-columns: 2.75rem minmax(0, 1fr) 2.75rem;
  gap: 0.2rem;
  max-width: 13rem;
  button {
    padding: 0;
    font-size: 1.2rem;
  }
  input[type="number"] {
    padding-inline: 0;
    text-align: center;
    appearance: textfield;
  }
  ::-webkit-inner-spin-button {
    display: none;
  }
}
.pick {
  .row {
    gap: 0.35rem;
  }
  button {
    min-width: 2.75rem;
    padding: 0.2rem 0.5rem;
    font-size: 0.95rem;
    overflow-wrap: anywhere;
  }
  [aria-pressed="true"] {
    border-color: var(--ink);
    background: var(--ink);
    color: var(--paper);
  }
}
`;var bn=`
.face {
  position: relative;
  display: grid;
  flex: none;
  place-items: center;
  &.none {
    opacity: 0.45;
  }
  &.dragged {
    z-index: 8;
    scale: 1.15;
    pointer-events: none;
  }
  img {
    width: 100%;
    height: 100%;
    min-height: 0;
    object-fit: contain;
  }
}
.glyph {
  font-size: calc(var(--size) * min(0.5, 1.15 / var(--letters)));
  font-weight: 700;
  line-height: 1;
  white-space: nowrap;
}
.sign {
  width: calc(var(--size) * 0.46);
  fill: currentColor;
}
.seat-mark {
  flex: none;
  width: 0.95em;
  height: 0.95em;
  stroke: #fff6e4b0;
  stroke-width: 7;
  overflow: visible;
}
.count {
  position: absolute;
  z-index: 2;
  right: -0.2em;
  bottom: -0.2em;
  min-width: 1.5em;
  padding: 0.1em 0.3em;
  border-radius: 1em;
  background: #14151d;
  box-shadow: 0 0 0 1px #fff6e480;
  color: var(--cream);
  font-size: clamp(0.62rem, var(--size) * 0.28, 0.9rem);
  text-align: center;
}
.caption {
  position: absolute;
  top: 100%;
  color: var(--cream);
  font-size: 0.72rem;
  white-space: nowrap;
}

.piece,
.die {
  grid-template: 100% / 100%;
  width: var(--size);
  height: var(--size);
  color: var(--on-colour);
  > :not(.count, .caption) {
    grid-area: 1 / 1;
  }
  > svg:not(.sign, .seat-mark) {
    width: 100%;
    height: 100%;
    overflow: visible;
  }
}
.piece {
  border-radius: 50%;
  > :is(.glyph, .sign) {
    margin-bottom: 4%;
  }
  > .seat-mark {
    place-self: end;
    font-size: calc(var(--size) * 0.32);
  }
}
.disc {
  .side {
    fill: color-mix(in oklab, var(--colour), black 35%);
    stroke: #0005;
    stroke-width: 3;
  }
  .top {
    fill: var(--colour);
    stroke: color-mix(in oklab, var(--colour), black 30%);
    stroke-width: 1.5;
  }
  &.dark .top {
    stroke: color-mix(in oklab, var(--colour), white 38%);
  }
  .groove {
    fill: #ffffff1f;
    stroke: color-mix(in oklab, var(--colour), var(--on-colour) 50%);
    stroke-width: 7;
  }
  .shine {
    fill: none;
    stroke: #fff;
    stroke-opacity: 0.3;
    stroke-width: 5;
    stroke-linecap: round;
  }
}
.figure {
  fill: var(--colour);
  stroke: #1c1720;
  stroke-width: 3.2;
  stroke-linecap: round;
  stroke-linejoin: round;
  filter: drop-shadow(0 1px 1px #0006);
  &.dark {
    fill: color-mix(in oklab, var(--colour), white 12%);
    stroke: #0c0a0e;
  }
  .group &.dark {
    stroke: #b9b3c6;
  }
  .lines {
    fill: none;
    stroke: var(--on-colour);
    stroke-width: 2.8;
    opacity: 0.85;
  }
  .emblem {
    stroke-width: 10;
  }
}
.stroke {
  fill: none;
  stroke: var(--colour);
  stroke-width: 12;
  stroke-linecap: round;
  .under {
    stroke: color-mix(in oklab, var(--colour), black 40%);
    stroke-width: 14;
    translate: 0 1.5px;
  }
}
.die {
  border-radius: 20%;
  background: linear-gradient(150deg, #fff4, #0000 60%), var(--colour);
  box-shadow: inset 0 -0.15em 0 #0003, 0 0 0 1px #fff3, 0 2px 4px #0007;
  fill: var(--on-colour);
}

.card {
  width: var(--size);
  height: calc(var(--size) * 1.4);
  border-radius: calc(var(--size) * 0.11);
  background: linear-gradient(160deg, #fffdf7, #f3ead6);
  box-shadow: 0 0 0 1px #3a2a1466, -1px 2px 4px #0006;
  &.down {
    border: calc(var(--size) * 0.06) solid #f3ead6;
    background:
      repeating-linear-gradient(45deg, #0000 0 5px, #ffd9a04d 5px 6px),
      repeating-linear-gradient(-45deg, #0000 0 5px, #ffd9a04d 5px 6px),
      #a5361f;
  }
}
.print {
  position: absolute;
  inset: 0;
  display: flex;
  flex-direction: column;
  gap: 4%;
  align-items: center;
  justify-content: center;
  padding: 5%;
  overflow: hidden;
  .words {
    font-size: clamp(0.5rem, var(--size) * 1.55 / var(--word), var(--size) * 0.24);
    font-weight: 700;
    line-height: 1.1;
    text-align: center;
    overflow-wrap: anywhere;
  }
  > .seat-mark {
    position: absolute;
    top: 5%;
    right: 7%;
    font-size: calc(var(--size) * 0.22);
    stroke: #0008;
  }
  .near & > .seat-mark,
  .far & > .seat-mark {
    display: none;
  }
}
.index {
  position: absolute;
  top: 4%;
  left: 3%;
  display: grid;
  justify-items: center;
  min-width: 38%;
  font-size: calc(var(--size) * 0.38);
  font-weight: 700;
  letter-spacing: -0.08em;
  line-height: 1.05;
  .sign {
    width: calc(var(--size) * 0.27);
  }
}
.suit {
  position: absolute;
  right: 9%;
  bottom: 8%;
  display: flex;
  .sign {
    width: calc(var(--size) * 0.5);
  }
}

.counter,
.text {
  display: flex;
  flex: 0 1 auto;
  gap: 0.35em;
  padding: 0.25em 0.65em;
  border-radius: 0.9em;
  font-size: 0.85rem;
}
.counter {
  background: #0c0e1f73;
  box-shadow: inset 0 0 0 1px #fff6e421;
  b {
    color: var(--brass);
    font-size: 1.25em;
    font-variant-numeric: tabular-nums;
  }
  img {
    width: 1.4em;
    height: 1.4em;
  }
}
.text {
  font-size: 0.95rem;
  text-align: center;
  white-space: pre-line;
  overflow-wrap: anywhere;
}
.worded:is([data-target], [data-start]) > .face {
  min-height: 2.5rem;
}
`;var yn=`
.table {
  position: relative;
  isolation: isolate;
  display: flex;
  flex-direction: column;
  gap: 0.7rem;
  justify-content: space-evenly;
  min-height: min(20rem, var(--height));
  --height: var(--turnhall-height, max(22rem, 100svh - 14rem));
  padding: clamp(0.6rem, 2.5cqi, 1.4rem);
  border-radius: 1.1rem;
  background: var(--felt);
  box-shadow: inset 0 0 0 1px #e9c37426, 0 14px 30px -18px #2b1a0580;
  color: var(--cream);
  line-height: 1.2;
  user-select: none;
  -webkit-user-select: none;
  -webkit-tap-highlight-color: transparent;
  touch-action: manipulation;
  &.with-board {
    gap: 0.45rem;
    min-height: 0;
    padding: clamp(0.4rem, 2cqi, 1.1rem);
  }
}
.shield {
  position: absolute;
  z-index: 9;
  width: 40px;
  height: 40px;
  margin: -20px;
  border-radius: 50%;
}
[data-target],
[data-start] {
  cursor: pointer;
}
[data-stop] {
  outline: none;
}
[data-stop]:focus-visible:not(.group .item),
.group .item:focus-visible > .face {
  outline: 3px solid #9cc0ff;
  box-shadow: 0 0 0 5px #14151d;
}

.band,
.seat {
  display: flex;
  flex-wrap: wrap;
  gap: 0.5rem 0.9rem;
  justify-content: center;
  min-width: 0;
  max-width: 100%;
}
.band {
  --size: clamp(3.3rem, 12cqi, 4.6rem);
  flex: none;
  justify-content: space-evenly;
  gap: 0.5rem;
  &.far {
    --size: clamp(2.2rem, 8cqi, 3.2rem);
  }
  .with-board & {
    --size: clamp(2.1rem, 7cqi, 2.8rem);
  }
}
.zone {
  position: relative;
  display: flex;
  flex-direction: column;
  gap: 0.3rem;
  align-items: center;
  max-width: 100%;
  border-radius: 0.6rem;
}
.group {
  justify-content: end;
  .with-board & {
    flex-flow: row wrap;
    gap: 0.2rem 0.5rem;
    justify-content: center;
  }
  &:is([data-last], [data-winning]) {
    background: #e9c37424;
    box-shadow: 0 0 0 0.25rem #e9c37424;
  }
}
.whole {
  position: absolute;
  inset: -0.25rem;
  border: 2px dashed var(--cream);
  border-radius: 0.7rem;
  pointer-events: none;
  &:is([data-chosen], [data-hint]) {
    border: 3px solid var(--brass);
  }
}
.heading {
  display: flex;
  gap: 0.35em;
  align-items: center;
  max-width: 100%;
  color: #d9d3e6;
  font-size: 0.8rem;
  font-weight: 600;
  overflow-wrap: anywhere;
}
.items {
  position: relative;
  display: flex;
  flex-wrap: wrap;
  gap: 0.3rem;
  align-items: center;
  justify-content: center;
  max-width: 100%;
}
.vacant {
  width: var(--size);
  height: calc(var(--size) * 1.4);
  border: 1.5px dashed #fff6e440;
  border-radius: calc(var(--size) * 0.11);
  .with-board & {
    height: var(--size);
  }
}
.group .item {
  display: flex;
  min-width: 0;
  &:has(.piece, .die) {
    --size: clamp(2.3rem, 8cqi, 3rem);
  }
  &:has(.caption) {
    margin: 0 0.5rem 1.1rem;
  }
  &[data-start] {
    touch-action: pan-x;
  }
  > .face {
    transition: transform 0.12s;
  }
  &[data-target] > :not(.card) {
    box-shadow: 0 0 0 2px #fff6e4b0;
  }
  &[data-last] > .face {
    box-shadow: 0 0 0 2px #171c38, 0 0 0 4px #e9c374a0;
  }
  &[data-winning] > .face {
    box-shadow: 0 0 0 3px var(--brass), 0 0 1rem 3px var(--brass);
  }
  &[data-hint] > .face {
    outline: 3px dashed #6fe3b4;
    outline-offset: 1px;
    transform: translateY(-0.3rem);
  }
  &[data-chosen] > .face {
    box-shadow: 0 0 0 3px var(--brass), 0 0.3rem 0.6rem #0008;
    transform: translateY(-0.6rem);
  }
}
.offering .item:not([data-target], [data-chosen]) > .card {
  filter: brightness(0.62) saturate(0.7);
}
.fan:has(.card) {
  --step: calc(var(--size) * 0.64);
  display: grid;
  grid-template-columns: repeat(var(--count), minmax(0, var(--step)));
  gap: 0.4rem 0;
  padding-right: calc(var(--size) - var(--step));
  .near &:not(.hidden) {
    margin-top: 0.4rem;
  }
  &:has(.words) {
    --step: calc(var(--size) * 1.06);
    padding: 0;
  }
  &.hidden:not(.offering) {
    --step: calc(var(--size) * min(0.4, 1.5 / var(--count)));
  }
  @container frame (width < 36rem) {
    &:is(.offering, :not(.hidden)) {
      grid-template-columns: repeat(var(--columns), minmax(0, var(--step)));
    }
    &:has(.words) {
      display: flex;
      gap: 0.3rem;
    }
  }
}
.pile.deep .card {
  box-shadow: 2px 2px 0 #cfc4ae, 4px 4px 0 #9d937f, 4px 5px 6px #0008;
}
@media (prefers-reduced-motion: reduce) {
  .group .item > .face {
    transition: none;
  }
}
`;var ze;function xn(){return ze||(ze=new CSSStyleSheet,ze.replaceSync([_n,vn,yn,bn,gn].join(""))),ze}var De={duration:260,easing:"cubic-bezier(.3, 0, .2, 1)"},et=e=>/\/\d+$/.test(e),qo=[(e,t)=>e.id===t.id&&!et(e.id),(e,t)=>e.id===t.id&&e.look===t.look,(e,t)=>e.look===t.look&&et(e.id)&&et(t.id),(e,t)=>e.id===t.id,(e,t)=>e.faceDown&&t.face.matches(".card")];function kn(e,t){let n=matchMedia("(prefers-reduced-motion: reduce)").matches,o=new Set(n?[]:wn(e));if(t(),n)return;let a=new Set(wn(e));for(let r of qo)for(let i of a){let[s]=[...o].filter(d=>r(d,i)).sort((d,p)=>tt(d,i)-tt(p,i));s&&(o.delete(s),a.delete(i),Ao(s,i))}for(let{face:r}of a)jo(r)}function wn(e){let t=e.host.getBoundingClientRect();return[...e.querySelectorAll(".piece, .card, .die")].map(n=>{let{x:o,y:a}=n.parentElement.getBoundingClientRect(),{item:r="",look:i=""}=n.dataset;return{face:n,id:r,look:i,faceDown:n.matches(".down"),x:o-t.x,y:a-t.y}})}var tt=(e,t)=>Math.hypot(e.x-t.x,e.y-t.y);function Ao(e,t){if(tt(e,t)>2){let n=[`${e.x-t.x}px ${e.y-t.y}px`,"0 0"];t.face.animate({translate:n,zIndex:[5,5]},De)}e.look!==t.look&&t.face.animate({scale:["0 1","1 1"]},De)}function jo(e){let t=e.closest(".holes .spread")?.parentElement;if(t){let n=e.getBoundingClientRect().y-t.getBoundingClientRect().y;e.animate({translate:[`0 ${-n}px`,"0 0"]},{...De,easing:"ease-in"})}else e.animate({opacity:[0,1],scale:[1.3,1]},{...De,duration:180})}var Uo=2e3,Ko=["match","hint","palette","disabled","server"],pe=class extends HTMLElement{static observedAttributes=["disabled","server"];#o=this.attachShadow({mode:"open"});#t;#r;#a="";#i={};#n=!1;#s;constructor(){super(),this.#o.adoptedStyleSheets=[xn()]}get match(){return this.#t}set match(t){t?.revision!==this.#t?.revision&&this.#s?.(),this.#t=t??void 0,this.#e()}get hint(){return this.#a}set hint(t){this.#a=t??"",this.#e()}get palette(){return this.#i}set palette(t){this.#i=t??{},this.#e()}get disabled(){return this.hasAttribute("disabled")}set disabled(t){this.toggleAttribute("disabled",!!t)}get server(){return this.getAttribute("server")||new URL(import.meta.url).origin}set server(t){this.setAttribute("server",t??"")}connectedCallback(){for(let t of Ko.filter(n=>Object.hasOwn(this,n))){let n=this[t];Reflect.deleteProperty(this,t),Reflect.set(this,t,n)}this.#e()}attributeChangedCallback(){this.#e()}#e(){if(!this.isConnected)return;let[t,n]=[this.#r,this.#t];this.#r=n;let{hint:o,palette:a,disabled:r,server:i}=this,s={hint:o,palette:a,disabled:r,server:i,sending:this.#n,play:this.#c},d=n&&lt(mn,{key:nt(n),match:n,...s}),p=()=>mt(d,this.#o);t&&n&&nt(t)===nt(n)&&t.scene!==n.scene?kn(this.#o,p):p()}#c=async t=>{if(this.#n||this.disabled)return!1;this.#n=!0;let n=new Promise(i=>{this.#s=()=>i(!0),setTimeout(i,Uo,!1)}),o=new CustomEvent("move",{detail:t,bubbles:!0,composed:!0}),a=i=>{n=i};this.dispatchEvent(Object.assign(o,{waitUntil:a})),this.#e();let r=await Promise.resolve(n).catch(()=>!1)!==!1;return this.#n=!1,this.#e(),r}},nt=e=>`${e.id} ${e.seat}`;customElements.get("turnhall-board")||customElements.define("turnhall-board",pe);export{pe as TurnhallBoard};
